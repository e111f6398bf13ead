"""Answer the messages of one table on a page. This runs in the browser, on Pyodide."""

from __future__ import annotations

import json
from contextlib import suppress
from typing import Any

from ...errors import PresidentError
from ...game import match_file
from ...storage.matches.opening import offer
from ...table.controller import Controller
from ...table.intents import handle
from ...table.learner import Learner
from ...table.live_lesson import LiveLesson
from ...table.record.intents import resume
from .browser_store import BrowserStore
from .table_data import TableData


class Visit:
    """The first message is "open". `js/src/page/messages.ts` has the shapes of them all."""

    table: Controller

    def __init__(self, page: str, table: str) -> None:
        self.data = TableData(**json.loads(table))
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
        return json.dumps(shown | {"changes": self.store.changes()})

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        reply = {"id": request.get("id", ""), "status": "ok"}
        match request["type"]:
            case "open":
                self._open(request["lesson"], request["preview"])
            case "open_lesson":
                learner = Learner(self.data.lesson_named(request["lesson"]), self.store)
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
        table = self.table = self.data.open(self.store, lesson)
        if self.data.rules and self.data.deals_afresh:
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
        # The file names every hand.
        self.table.note_aid()
        return match_file.to_data(self.table.live.match)
