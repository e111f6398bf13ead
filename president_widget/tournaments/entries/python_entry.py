"""The program in a Python entry's process: load the bot, and answer the referee for it."""

import faulthandler
import json
import os
import signal
from pathlib import Path
from types import FrameType
from typing import Any

from ...game.match_file import rules_from_data
from ...game.moves import Move
from .loading import Seeder, load
from .mistakes import as_text, error_reply, whereabouts
from .protocol import ViewReader, as_line


class PythonEntry:
    """It takes the standard streams for itself, so that no print or `input()` reaches them."""

    def __init__(self) -> None:
        self._questions, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 0)
        self._number = 0
        with Path(os.devnull).open("r+b") as nowhere:
            for stream in (0, 1, 2):
                os.dup2(nowhere.fileno(), stream)
        faulthandler.enable(self._replies, all_threads=False)
        if hasattr(signal, "SIGUSR1"):
            signal.signal(signal.SIGUSR1, self._say_where)

    def run(self) -> None:
        """A line of our own, before the protocol's first, says what to load."""
        source = json.loads(self._questions.readline())
        start = json.loads(self._questions.readline())
        viewer = ViewReader(rules_from_data(start["rules"]))
        seeder = Seeder()
        try:
            bot = load(source)
        except BaseException as error:
            self._report(error)
            return
        self._send({"engine": True})
        for line in self._questions:
            message = json.loads(line.decode())
            self._number = message["id"]
            if "deal" in message:
                seeder.seed(message["deal"]["chance"])
            view = viewer.view(message)
            try:
                answer = bot(view)
                move = str(answer) if type(answer) is Move else as_text(answer)
            except BaseException as error:
                self._report(error)
            else:
                self._send({"move": move})

    def _send(self, reply: dict[str, Any]) -> None:
        self._replies.write(as_line({"id": self._number} | reply))

    def _report(self, error: BaseException) -> None:
        self._send(error_reply(error))

    def _say_where(self, _: int, frame: FrameType | None) -> None:
        """The referee's signal that time is up."""
        self._send({"error": "Out of time.", "traceback": whereabouts(frame)})
