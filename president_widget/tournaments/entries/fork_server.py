"""Starting Python entries quickly, as copies of one process that has imported the package.

That process is new, so it has never held the seed or a card. A copy takes a few milliseconds,
and a fresh Python a hundred times as long.
"""

import gc
import os
import socket
import struct
import subprocess
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from ...compiled.loading import interpreted
from .python_entry import PythonEntry

# A request is 0 for a new copy, or a copy's id to wait for it. The answer is an id or an exit code.
_NUMBER = struct.Struct("q")


def python_running(function: str) -> list[str]:
    """The command for a function of this module, from this very copy of the package."""
    root = str(Path(__file__).parents[3])
    code = (
        f"import sys; sys.path.insert(0, {root!r}); import president_widget; del sys.path[0];"
        f"from {__name__} import {function}; {function}()"
    )
    return [sys.executable, "-P", "-c", code]


class ForkServer:
    def __init__(self, environment: Mapping[str, str]) -> None:
        self._line, theirs = socket.socketpair()
        with theirs:
            self._process = subprocess.Popen(
                python_running("serve"),
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
            )

    def request(self, number: int, *descriptors: int) -> int:
        socket.send_fds(self._line, [_NUMBER.pack(number)], descriptors)
        answer = self._line.recv(_NUMBER.size, socket.MSG_WAITALL)
        if not answer:
            raise ConnectionError("The process that starts Python entries has ended.")
        return int(*_NUMBER.unpack(answer))

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        self._line.close()


class ForkedProcess:
    """As much of a `Popen` as the referee uses."""

    def __init__(self, fork_server: ForkServer) -> None:
        (its_input, to_it), (from_it, its_output) = os.pipe(), os.pipe()
        self.stdin, self.stdout = os.fdopen(to_it, "wb", 0), os.fdopen(from_it, "rb", 0)
        self._fork_server, self.returncode = fork_server, 0
        try:
            self.pid = fork_server.request(0, its_input, its_output)
        finally:
            os.close(its_input)
            os.close(its_output)

    def wait(self) -> None:
        with suppress(OSError):
            self.returncode = self._fork_server.request(self.pid)


def run() -> None:
    # The compiled engine must not take a moment of some move's time to load, unasked.
    with interpreted():
        PythonEntry().run()


def serve() -> None:
    line = socket.socket(fileno=0)
    # Or each copy's first collection would touch, and so copy, all of the memory.
    gc.freeze()
    with suppress(ConnectionError):
        while (request := socket.recv_fds(line, _NUMBER.size, 2))[0]:
            [number], descriptors = _NUMBER.unpack(request[0]), request[1]
            if number:
                answer = os.waitstatus_to_exitcode(os.waitpid(number, 0)[1])
            elif not (answer := os.fork()):
                _become_entry(*descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            line.sendall(_NUMBER.pack(answer))


def _become_entry(*pipes: int) -> None:
    try:
        os.setsid()
        for stream, pipe in enumerate(pipes):
            os.dup2(pipe, stream)
            os.close(pipe)
        run()
    finally:
        os._exit(1)
