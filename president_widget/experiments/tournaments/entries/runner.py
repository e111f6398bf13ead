"""A Python entry's process: it loads the bot, and speaks the protocol for it."""

import faulthandler
import json
import linecache
import os
import pickle
import random
import signal
import sys
from base64 import b64decode
from collections.abc import Mapping
from pathlib import Path
from types import FrameType, ModuleType
from typing import Any

from ....engine.moves import Move
from ....engine.records import rules_from_data
from ....engine.view import Bot
from .mistakes import as_text, confession, no_bot, whereabouts
from .protocol import Viewer, as_line


class Runner:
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
        viewer = Viewer(rules_from_data(start["rules"]))
        random.seed(0)
        try:
            os.chdir(source["folder"])
            bot = _load_file(Path(source["file"])) if "file" in source else _load_function(source)
        except BaseException as error:
            self._confess(error)
            return
        self._send({"engine": True})
        for line in self._questions:
            message = json.loads(line.decode())
            self._number = message["id"]
            if "deal" in message:
                _seed_modules(message["deal"]["chance"])
            view = viewer.view(message)
            try:
                answer = bot(view)
                move = str(answer) if type(answer) is Move else as_text(answer)
            except BaseException as error:
                self._confess(error)
            else:
                self._send({"move": move})

    def _send(self, reply: dict[str, Any]) -> None:
        self._replies.write(as_line({"id": self._number} | reply))

    def _confess(self, error: BaseException) -> None:
        self._send(confession(error))

    def _say_where(self, _: int, frame: FrameType | None) -> None:
        """The referee's signal that time is up."""
        self._send({"error": "Out of time.", "traceback": whereabouts(frame)})


def _seed_modules(chance: int) -> None:
    """Most students take their chance from these, and not from `view.rng`."""
    random.seed(chance)
    if numpy := sys.modules.get("numpy"):
        numpy.random.seed(chance % 2**32)


def _load_file(path: Path) -> Bot:
    # Last, so that a classmate's random.py does not stand in for the library's.
    sys.path.append(str(path.parent))
    sys.argv, sys.dont_write_bytecode = [path.name], True
    is_taken = path.stem in sys.modules or path.stem in sys.stdlib_module_names
    module = ModuleType(path.stem if path.stem.isidentifier() and not is_taken else "entry")
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    exec(compile(path.read_bytes(), path, "exec"), vars(module))
    bot: Bot | None = vars(module).get("bot")
    if not callable(bot):
        raise no_bot(path, vars(module))
    return bot


def _load_function(source: Mapping[str, Any]) -> Bot:
    sys.path += [folder for folder in source["path"] if folder not in sys.path]
    for file, lines in source["lines"].items():
        if not Path(file).is_file():
            linecache.cache[file] = 0, None, lines, file
    bot: Bot = pickle.loads(b64decode(source["pickle"]))
    return bot
