"""An entry's process, and the watch that keeps it within its time and memory."""

from __future__ import annotations

import os
import select
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from threading import Event, Lock, Thread
from time import monotonic
from typing import Any, Self

import psutil

from . import janitor
from .field import INSIDE, Entry
from .nursery import CAN_FORK, Copy, Nursery, python_running
from .protocol import MAX_LINE, MAX_TEXT, Reply, as_line, read_reply

_TICK = 0.02
# Finding a process's children takes a look at every process, so it is done less often: for one
# that is slow to answer, and now and then for any.
_TICKS_PER_CENSUS, _TICKS_PER_ROUTINE = 10, 100
# How long a Python entry has, once time is up, to say where it is.
_LAST_WORDS = 0.3
# The same moves on every run, any letter in a print, and one core for each entry.
_SETTINGS = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "MPLBACKEND": "agg"} | dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"
)


class Watch:
    """No process that is started through it outlives its `with` block."""

    def __init__(self, megabytes: int) -> None:
        self.megabytes = megabytes
        self._processes: list[Process] = []
        self._janitor: subprocess.Popen[bytes] | None = None
        self._nursery: Nursery | None = None
        self._done = Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        try:
            for process in self._processes[:]:
                self.stop(process)
        finally:
            if self._nursery:
                self._nursery.close()
            if self._janitor:
                self._janitor.communicate()

    def start(self, entry: Entry) -> Process:
        if not self._janitor:
            self._janitor = subprocess.Popen(
                [sys.executable, "-I", "-S", janitor.__file__],
                stdin=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
            )
            Thread(target=self._patrol, daemon=True).start()
        process = Process(entry, self._spawn(entry))
        self._processes.append(process)
        self._tell(process.pid)
        return process

    def stop(self, process: Process) -> None:
        process.close()
        self._processes.remove(process)
        self._tell(-process.pid)

    def _spawn(self, entry: Entry) -> subprocess.Popen[bytes] | Copy:
        environment = os.environ | _SETTINGS | {INSIDE: "1"}
        if entry.python and CAN_FORK:
            self._nursery = self._nursery or Nursery(environment)
            return Copy(self._nursery)
        return subprocess.Popen(
            entry.command or python_running("run"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            bufsize=0,
            cwd=entry.folder,
            env=environment,
            start_new_session=True,
        )

    def _tell(self, number: int) -> None:
        assert self._janitor and self._janitor.stdin
        with suppress(OSError):
            self._janitor.stdin.write(b"%d\n" % number)

    def _patrol(self) -> None:
        """Each tick looks at the process that is thinking, and at one other."""
        for tick in count():
            if self._done.wait(_TICK):
                return
            processes = self._processes[:]
            for index, process in enumerate(processes):
                if process.deadline or index == tick % len(processes):
                    period = _TICKS_PER_CENSUS if process.is_slow else _TICKS_PER_ROUTINE
                    process.inspect(self.megabytes << 20, is_census=not tick % period)


class Process:
    def __init__(self, entry: Entry, child: subprocess.Popen[bytes] | Copy) -> None:
        self._child = child
        assert self._child.stdin and self._child.stdout
        self._input, self._output = self._child.stdin, self._child.stdout
        self.pid = self._child.pid
        self._family = [psutil.Process(self.pid)]
        self._is_runner = not entry.command
        self._preface = as_line({"folder": entry.folder, **entry.python}) if entry.python else b""
        self._asked, self._unread = 0, b""
        self._other_lines: deque[bytes] = deque(maxlen=20)
        self._killing, self._is_killed = Lock(), False
        self._began = self.deadline = 0.0  # While it is thinking.
        self.overstepped = ""  # "timeout" or "memory"
        # Windows cannot poll a pipe. There a read ends when the watch kills the process.
        self._poll = select.poll() if hasattr(select, "poll") else None
        if self._poll:
            self._poll.register(self._output, select.POLLIN)

    def ask(self, message: Mapping[str, Any], seconds: float) -> Reply | None:
        """Its reply, or None if it ended or was killed first. See `overstepped` in either case."""
        number, self._asked = self._asked, self._asked + 1
        unsent, self._preface = self._preface + as_line({"id": number, **message}), b""
        self._other_lines.clear()
        self._began = monotonic()
        self.deadline = deadline = self._began + seconds
        with suppress(OSError):
            while unsent:
                unsent = unsent[self._input.write(unsent) :]
        reply = self._reply(number)
        self.deadline = 0.0
        if monotonic() > deadline:
            self.overstepped = self.overstepped or "timeout"
        return reply

    def _reply(self, number: int) -> Reply | None:
        while True:
            # A program that it started may hold the pipe open after it has ended.
            while self._poll and not self._poll.poll(100):
                if self._is_killed or self._has_ended():
                    return None
            data = self._output.read(MAX_LINE)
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
            return self._family[0].status() == psutil.STATUS_ZOMBIE
        except psutil.Error:
            return True

    @property
    def is_slow(self) -> bool:
        return bool(self.deadline) and monotonic() > self._began + _TICK

    @property
    def printed(self) -> str:
        """The last of what it wrote beside replies, since it was asked."""
        text = b"\n".join([*self._other_lines, self._unread]).decode(errors="replace")
        return text[-MAX_TEXT:].strip()

    @property
    def exit_code(self) -> int:
        return self._child.returncode

    def inspect(self, max_bytes: int, is_census: bool) -> None:
        """On the watch's thread."""
        now, deadline = monotonic(), self.deadline
        if deadline and now > deadline:
            is_news, self.overstepped = not self.overstepped, self.overstepped or "timeout"
            if (
                not self._is_runner
                or not hasattr(signal, "SIGUSR1")
                or now > deadline + _LAST_WORDS
            ):
                self._kill()
            elif is_news:
                with suppress(psutil.Error):
                    self._family[0].send_signal(signal.SIGUSR1)
        if is_census:
            self._count_family()
        used = 0
        for member in self._family:
            with suppress(psutil.Error):
                used += member.memory_info().rss
        if used > max_bytes:
            self.overstepped = "memory"
            self._kill()

    def close(self) -> None:
        self._kill()
        self._child.wait()
        self._input.close()
        self._output.close()

    def _count_family(self) -> None:
        known = self._family
        with suppress(psutil.Error):
            strays = [member for member in known[1:] if member.is_running()]
            self._family = [known[0], *{*strays, *known[0].children(recursive=True)}]

    def _kill(self) -> None:
        with self._killing:
            if not self._is_killed:
                self._count_family()
                janitor.end_group(self.pid)
                for member in self._family:
                    with suppress(psutil.Error):
                        member.kill()
                self._is_killed = True
