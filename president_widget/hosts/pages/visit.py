"""One visit to a playable page. This runs on Pyodide; `js/src/page/messages.ts` has the shapes."""

from __future__ import annotations

import json
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ...errors import PresidentError
from ...game import match_file
from ...game.game import game_of
from ...lessons import Lesson
from ...lessons.lesson import lesson_from_data
from ...lessons.progress import progress_data
from ...seating import Player
from ...storage.matches.opening import offer
from ...storage.store import Store
from ...table.controller import Controller
from ...table.intents import handle
from ...table.learner import Learner
from ...table.live_lesson import LiveLesson
from ...table.record.intents import resume
from .browser_store import BrowserStore


class Plan(NamedTuple):
    """What a page opens, as plain data: a lesson, a match, rules, or else the start screen."""

    lesson: dict[str, Any] | None = None
    match: dict[str, Any] | None = None
    rules: dict[str, Any] | None = None
    seed: int | None = None
    seats: Sequence[Player] | None = None
    names: Sequence[str] | None = None


def table_for(plan: Plan, store: Store, lesson: str = "", *, waits: bool = False) -> Controller:
    if plan.lesson:
        return Controller(_lesson(plan, lesson), store=store)
    game = game_of(match_file.from_data(plan.match)) if plan.match else None
    return Controller(
        match_file.rules_from_data(plan.rules) if plan.rules else game,
        seats=plan.seats,
        names=plan.names,
        seed=plan.seed,
        store=store,
        autoplay=not waits,
    )


def _lesson(plan: Plan, name: str) -> Lesson:
    assert plan.lesson
    is_other = name != plan.lesson["name"] and name in Lesson.names()
    return Lesson.load(name) if is_other else lesson_from_data(plan.lesson)


class Visit:
    """Answers a page's messages, of which the first is "open"."""

    table: Controller

    def __init__(self, page: str, plan: str) -> None:
        self.plan = Plan(**json.loads(plan))
        self.store = BrowserStore(page)
        self._has_chosen = False

    def answer(self, text: str) -> str:
        message = json.loads(text)
        self.store.load(message["stored"])
        reply = self._reply(message["request"])
        live = self.table.live
        learner = live.learner
        solved = learner.session.progress.solved if learner else {}
        # Once the visitor has seen the start screen or moved, they have chosen their match.
        self._has_chosen |= self.table.in_setup or bool(live.journal.marks.by_hand)
        last = None if learner or self._has_chosen else offer(self.store, self.table.code)
        is_on_table = last and last.version == live.saved_as
        status = {
            "lesson": learner.session.lesson.name if learner else "",
            "finished": [name for name, steps in solved.items() if all(steps)],
            "resume": last.head.get("heading") if last and not is_on_table else None,
            "saving": self.store.problem is None,
        }
        shown = {"reply": reply, "snapshot": self.table.snapshot, "status": status}
        return json.dumps(shown | self.store.changes())

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        reply = {"id": request.get("id", ""), "status": "ok"}
        match request["type"]:
            case "open":
                self._open(request["lesson"], request["preview"])
            case "open_lesson":
                learner = Learner(_lesson(self.plan, request["lesson"]), self.store)
                self.table.replace(LiveLesson(learner))
            case "continue":
                return reply | self._continue()
            case "reset":
                self.table.reset_progress()
            case "download":
                return reply | {"data": json.dumps(self._download(), indent=1)}
            case _:
                return handle(self.table, request)
        return reply

    def _open(self, lesson: str, preview: dict[str, Any]) -> None:
        table = self.table = table_for(self.plan, self.store, lesson)
        if self.plan.rules and self.plan.seed is None:
            self._keep_deal()
        if json.loads(json.dumps(table.snapshot)) != preview:
            # A move that was made on the preview, while Python loaded, is stale on other cards.
            revision = preview["revision"] + (not table.in_setup)
            table.snapshot |= {"revision": revision, "epoch": preview["epoch"] + 1}

    def _keep_deal(self) -> None:
        """Save a deal that a reload would not bring back, unless a begun match is on offer."""
        table = self.table
        last = offer(self.store, table.code)
        if last is None:
            table.live.journal.is_chosen = True
            table.save()
        elif not last.is_begun:
            with suppress(PresidentError):
                resume(table)

    def _continue(self) -> dict[str, Any]:
        try:
            resume(self.table)
        except PresidentError as error:
            return {"status": "refused", "reason": str(error)}
        return {}

    def _download(self) -> dict[str, Any]:
        if learner := self.table.live.learner:
            return progress_data(learner.progress())
        # The file names every hand.
        self.table.note_aid()
        return match_file.to_data(self.table.live.match)
