"""The tables that a playable page draws while Python loads. `js/src/page/preview.ts` picks one."""

from typing import Any

from ...lessons import Lesson, Progress
from ...lessons.progress import mark, marks_data
from ...storage.store import MemoryStore
from ...table.controller import Controller
from ...table.learner import put_marks
from .visit import Plan, table_for

Opening = dict[str, Any]


def lesson_opening(lesson: Lesson, section: str | None) -> Opening:
    """Each step, as it opens for a learner who has solved those before it."""
    progress, store, previews = Progress(), MemoryStore(), []
    for index in range(len(lesson.steps)):
        store.write(lambda entries: put_marks(entries, marks_data(progress)))
        previews.append(Controller(lesson, store=store).snapshot)
        mark(progress, lesson, index, is_solved=True)
    steps = marks_data(progress)[0]["steps"]
    return {"name": lesson.name, "section": section, "steps": steps, "previews": previews}


def match_opening(plan: Plan) -> Opening:
    return {"name": "", "section": None, "steps": [], "previews": [_preview(plan)]}


def _preview(plan: Plan) -> dict[str, Any]:
    """The first snapshot. Cards that each visit deals afresh lie face down."""
    if plan.match or plan.seed is not None:
        return table_for(plan, MemoryStore()).snapshot
    table = table_for(plan._replace(seed=0), MemoryStore(), waits=True)
    seats = [seat | {"hand": ["back"] * len(seat["hand"])} for seat in table.snapshot["seats"]]
    setup = None if plan.rules else table_for(plan, MemoryStore()).snapshot["setup"]
    idle = {"turn": None, "choice": None, "cover": None, "said": "", "prompt": "Shuffling…"}
    return table.snapshot | idle | {"seats": seats, "setup": setup, "events": [], "can": []}
