"""Start an entry's process, ask it questions, and keep it within its time and memory."""

from __future__ import annotations

import os
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from threading import Event, Lock, Thread
from typing import Any, Self

import psutil

from . import cleanup, system
from .entrants import INSIDE, Entry
from .fork_server import ForkedProcess, ForkServer, python_running
from .meters import TICK, Clock, Turn, uses_more
from .protocol import MAX_LINE, MAX_TEXT, Reply, as_line, read_reply

# Finding a process's children takes a look at every process, so it is done less often: for one
# that is slow to answer, and now and then for any.
_TICKS_PER_CENSUS, _TICKS_PER_ROUTINE = 10, 100
# How long a Python entry has, once time is up, to say where it is.
_LAST_WORDS = 0.3
# Two for each of the most entries, and some to spare.
_OPEN_FILES = 2_048
ONE_CORE = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1")
# The same moves on every run, and any letter in a print.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"} | ONE_CORE


class Supervisor:
    """No process that is started through it outlives its `with` block."""

    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        self._processes: list[Process] = []
        self._cleaner: subprocess.Popen[bytes] | None = None
        self._fork_server: ForkServer | None = None
        self._done, self._clock = Event(), Clock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        try:
            parents = _parents() if self._processes else set()
            for process in self._processes[:]:
                self.stop(process, may_have_children=process.pid in parents)
        finally:
            if self._fork_server:
                self._fork_server.close()
            if self._cleaner:
                self._cleaner.communicate()

    def start(self, entry: Entry) -> Process:
        if not self._cleaner:
            system.allow_open_files(_OPEN_FILES)
            self._cleaner = subprocess.Popen(
                [sys.executable, "-I", "-S", cleanup.__file__],
                stdin=subprocess.PIPE,
                bufsize=0,
                **system.apart(),
            )
            Thread(target=self._supervise, daemon=True).start()
        process = Process(entry, self._spawn(entry), self._clock)
        self._processes.append(process)
        self._tell(process.pid)
        return process

    def stop(self, process: Process, may_have_children: bool = True) -> None:
        process.close(may_have_children)
        self._processes.remove(process)
        self._tell(-process.pid)

    def _spawn(self, entry: Entry) -> subprocess.Popen[bytes] | ForkedProcess:
        environment = os.environ | _SETTINGS | {INSIDE: "1"}
        if entry.python and system.CAN_FORK:
            self._fork_server = self._fork_server or ForkServer(environment)
            return ForkedProcess(self._fork_server)
        return subprocess.Popen(
            entry.command or python_running("run"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            cwd=entry.folder,
            env=environment,
            **system.apart(),
        )

    def _tell(self, number: int) -> None:
        assert self._cleaner and self._cleaner.stdin
        with suppress(OSError):
            self._cleaner.stdin.write(b"%d\n" % number)

    def _supervise(self) -> None:
        """Each tick looks at the process that is thinking, and at one other."""
        for tick in count():
            if self._done.wait(TICK):
                return
            self._clock.tick()
            processes = self._processes[:]
            for index, process in enumerate(processes):
                if process.turn or index == tick % len(processes):
                    period = _TICKS_PER_CENSUS if process.is_slow else _TICKS_PER_ROUTINE
                    process.inspect(self.megabytes << 20, is_census=not tick % period)


def _parents() -> set[int]:
    """Which of our descendants have children. One look at all processes serves every entry."""
    parents = set()
    for descendant in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            parents.add(descendant.ppid())
    return parents


class Process:
    def __init__(
        self, entry: Entry, child: subprocess.Popen[bytes] | ForkedProcess, clock: Clock
    ) -> None:
        self._child, self._clock = child, clock
        assert self._child.stdin and self._child.stdout
        self._input, self._output = self._child.stdin, system.reader_of(self._child.stdout)
        self.pid = self._child.pid
        self._family: list[psutil.Process] = []
        # On Windows, a program that has already ended is not found.
        with suppress(psutil.Error):
            self._family.append(psutil.Process(self.pid))
        self._is_python = not entry.command
        self._preface = as_line(entry.python) if entry.python else b""
        self._asked, self._unread = 0, b""
        self._other_lines: deque[bytes] = deque(maxlen=20)
        self._killing, self._is_killed = Lock(), False
        self.turn: Turn | None = None  # While it is thinking.
        self.took = 0.0  # For its last answer.
        self.overstepped = ""  # "timeout" or "memory"

    def ask(self, message: Mapping[str, Any], seconds: float) -> Reply | None:
        """Its reply, or None if it ended or was killed first. See `overstepped` in either case."""
        number, self._asked = self._asked, self._asked + 1
        unsent, self._preface = self._preface + as_line({"id": number, **message}), b""
        self._other_lines.clear()
        self.turn = turn = Turn(self._clock, seconds)
        with suppress(OSError):
            while unsent:
                unsent = unsent[self._input.write(unsent) :]
        reply = self._reply(number)
        if turn.spent > seconds:
            turn.excuse_waiting(self.pid)
        self.turn, self.took = None, turn.spent
        if self.took > seconds:
            self.overstepped = self.overstepped or "timeout"
        return reply

    def _reply(self, number: int) -> Reply | None:
        has_ended = False
        while True:
            while (data := self._output.read()) is None:
                if self._is_killed or has_ended:
                    return None
                # One more look, for what it wrote just before it ended.
                has_ended = self._has_ended()
            *lines, rest = (self._unread + data).split(b"\n")
            self._unread = rest[-MAX_LINE:]
            for line in lines:
                if reply := read_reply(line, number):
                    return reply
                self._other_lines.append(line[-MAX_TEXT:])
            if not data or self._is_killed:
                return None

    def _has_ended(self) -> bool:
        """Without reaping it, which would free its id for another process."""
        try:
            own = self._family[0]
            return not own.is_running() or own.status() == psutil.STATUS_ZOMBIE
        except (psutil.Error, IndexError):
            return True

    @property
    def is_slow(self) -> bool:
        turn = self.turn
        return turn is not None and turn.spent > TICK

    @property
    def printed(self) -> str:
        """The last of what it wrote beside replies, since it was asked."""
        text = b"\n".join([*self._other_lines, self._unread]).decode(errors="replace")
        return text[-MAX_TEXT:].strip()

    @property
    def exit_code(self) -> int:
        return self._child.returncode

    def inspect(self, max_bytes: int, is_census: bool) -> None:
        """On the supervisor's thread."""
        if turn := self.turn:
            turn.excuse_waiting(self.pid)
            # It may have answered meanwhile, and then this turn's time is no longer running.
            if (late := turn.spent - turn.seconds) > 0 and turn is self.turn:
                self._call_time(late)
        if is_census:
            self._count_family()
        if uses_more(self._family, max_bytes):
            self.overstepped = "memory"
            self._kill()

    def _call_time(self, late: float) -> None:
        is_news, self.overstepped = not self.overstepped, self.overstepped or "timeout"
        if not self._is_python or not hasattr(signal, "SIGUSR1") or late > _LAST_WORDS:
            self._kill()
        elif is_news:
            with suppress(psutil.Error, IndexError):
                self._family[0].send_signal(signal.SIGUSR1)

    def close(self, may_have_children: bool) -> None:
        self._kill(may_have_children)
        self._child.wait()
        self._input.close()
        self._output.close()

    def _count_family(self) -> None:
        known = self._family
        with suppress(psutil.Error, IndexError):
            strays = [member for member in known[1:] if member.is_running()]
            self._family = [known[0], *{*strays, *known[0].children(recursive=True)}]

    def _kill(self, may_have_children: bool = True) -> None:
        with self._killing:
            if not self._is_killed:
                if may_have_children:
                    self._count_family()
                if sys.platform != "win32":
                    cleanup.end_group(self.pid)
                for member in self._family:
                    with suppress(psutil.Error):
                        member.kill()
                self._is_killed = True
