"""The tables that a playable page draws while Python loads. `js/src/page/preview.ts` picks one."""

from typing import Any

from ...lessons import Lesson
from ...lessons.marks import outline_of
from ...storage.progress import add_work
from ...storage.store import MemoryStore
from ...table.controller import Controller
from .visit import Plan, table_for

Opening = dict[str, Any]


def lesson_opening(lesson: Lesson, section: str | None) -> Opening:
    """Each step, as it opens for a learner who has solved those before it."""
    outline, store, previews = outline_of(lesson), MemoryStore(), []
    lessons = {outline.id: outline.to_data()}
    for step in outline.steps:
        previews.append(Controller(lesson, store=store).snapshot)
        store.write(add_work(0, lessons, [(outline.id, step)], attempts={}, bookmark={}))
    return {
        "name": lesson.name,
        "section": section,
        "outline": outline.to_data() | {"id": outline.id},
        "previews": previews,
    }


def match_opening(plan: Plan) -> Opening:
    return {"name": "", "section": None, "previews": [_preview(plan)]}


def _preview(plan: Plan) -> dict[str, Any]:
    """The first snapshot. Cards that each visit deals afresh lie face down."""
    if plan.match or plan.seed is not None:
        return table_for(plan, MemoryStore()).snapshot
    table = table_for(plan._replace(seed=0), MemoryStore(), waits=True)
    seats = [seat | {"hand": ["back"] * len(seat["hand"])} for seat in table.snapshot["seats"]]
    setup = None if plan.rules else table_for(plan, MemoryStore()).snapshot["setup"]
    idle = {"turn": None, "choice": None, "cover": None, "said": "", "prompt": "Shuffling…"}
    return table.snapshot | idle | {"seats": seats, "setup": setup, "events": [], "can": []}
