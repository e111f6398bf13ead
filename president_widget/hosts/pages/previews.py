"""The tables that a playable page draws until Python runs. `js/src/page/preview.ts` picks one."""

from typing import Any

from ...lessons.marks import outline_of
from ...storage.progress import add_work
from ...storage.store import MemoryStore
from ...table.controller import Controller
from .table_data import TableData


def lesson_previews(table: TableData, name: str, section: str | None) -> dict[str, Any]:
    """Each step, as it opens for a learner who has solved those before it."""
    lesson = table.lesson_named(name)
    outline, store, steps = outline_of(lesson), MemoryStore(), []
    lessons = {outline.id: outline.to_data()}
    for step in outline.steps:
        steps.append(Controller(lesson, store=store, **table.settings or {}).snapshot)
        store.write(add_work(0, lessons, [(outline.id, step)], attempts={}, bookmark={}))
    return {
        "name": lesson.name,
        "section": section,
        "outline": outline.to_data() | {"id": outline.id},
        "snapshots": steps,
    }


def match_previews(table: TableData) -> dict[str, Any]:
    snapshot = _face_down(table) if table.deals_afresh else table.open(MemoryStore()).snapshot
    return {"name": "", "section": None, "snapshots": [snapshot]}


def any_deal(table: TableData) -> Controller:
    """One deal of a table that deals afresh, before anybody has moved."""
    settings = (table.settings or {}) | {"autoplay": False}
    return table._replace(seed=0, settings=settings).open(MemoryStore())


def _face_down(table: TableData) -> dict[str, Any]:
    dealt = any_deal(table).snapshot
    seats = [seat | {"hand": ["back"] * len(seat["hand"])} for seat in dealt["seats"]]
    setup = None if table.rules else table.open(MemoryStore()).snapshot["setup"]
    idle = {"turn": None, "choice": None, "cover": None, "said": ""}
    prompt = "The cards are dealt as soon as Python runs."
    own = {"seats": seats, "setup": setup, "prompt": prompt, "events": [], "can": []}
    return dealt | idle | own
