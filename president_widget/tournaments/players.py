"""Ask an entry for its moves, and deal with its errors, illegal moves and timeouts."""

from __future__ import annotations

import signal
from reprlib import repr as brief
from typing import TYPE_CHECKING, NamedTuple

from .. import words
from ..bots.roster import BOTS
from ..errors import IllegalMove, NotationError
from ..game.match_file import rules_data
from ..game.moves import Move
from ..game.moves.refusals import resolve
from ..game.position import Position
from ..rules.rules import Rules
from .deals import view_for
from .entries.entrants import Entry
from .entries.protocol import PROTOCOL, Reply, question

if TYPE_CHECKING:
    from .entries.processes import Process, Supervisor

KINDS = ("load", "error", "illegal", "timeout", "exit", "memory")
# A process's first move may have to import or compile something.
WARM_UP_SECONDS = 0.5
LOAD_SECONDS = 10
# A fallback pass leaves the hand as it was, so one rare bug can fail every move of a round.
_BAD_ROUNDS, _RESTARTS_IN_A_ROUND = 3, 2


class Terms(NamedTuple):
    """What every entry plays under."""

    rules: Rules
    seconds: float
    memory: int

    @property
    def load_seconds(self) -> float:
        return max(LOAD_SECONDS, 20 * self.seconds)


class Failure(NamedTuple):
    """What an entry did wrong. An `Incident` adds the game and the move."""

    kind: str
    message: str
    traceback: str = ""


def fallback(position: Position) -> Move:
    """A pass, or else the first legal move: so weak that failing never pays."""
    moves = position.legal_moves
    return moves[-1] if moves[-1].is_pass else moves[0]


class Contestant:
    """An entry for the length of one batch. Its process starts when it is first needed."""

    def __init__(
        self, entry: Entry, terms: Terms, supervisor: Supervisor | None, retired: str = ""
    ) -> None:
        self.retired = retired  # Why it is asked no more.
        self.answers, self.slowest = 0, 0.0
        self._entry, self._terms, self._supervisor = entry, terms, supervisor
        self._process: Process | None = None
        self._with_engine, self._is_warm = False, False
        self._told = self._failures = self._restarts = self._round = 0
        self._rounds_with_failures: set[int] = set()
        self._rounds_with_restarts: set[int] = set()

    def begin_round(self) -> None:
        self._round, self._told, self._restarts = self._round + 1, 0, 0

    @property
    def is_asked(self) -> bool:
        return not self.retired and self._restarts < _RESTARTS_IN_A_ROUND

    def move(self, position: Position, chance: int) -> Move | Failure:
        if self._entry.built_in:
            return resolve(position, BOTS[self._entry.built_in](view_for(position, chance)))
        made = self.load() or self._ask(position, chance)
        if isinstance(made, Move):
            self.answers += 1
        else:
            self._count_failure()
        return made

    def _count_failure(self) -> None:
        self._failures += 1
        self._rounds_with_failures.add(self._round)
        if self._process is None:
            self._restarts += 1
            self._rounds_with_restarts.add(self._round)
        if len(self._rounds_with_restarts) >= _BAD_ROUNDS + self.answers // 100:
            self.retired = "It had to be started again too often."
        elif len(self._rounds_with_failures) >= _BAD_ROUNDS and self._failures >= 4 * self.answers:
            self.retired = "Nearly all of its answers failed."

    def load(self) -> Failure | None:
        if self._process or self._entry.built_in:
            return None
        assert self._supervisor
        terms, self._told, self._is_warm = self._terms, 0, False
        try:
            process = self._process = self._supervisor.start(self._entry)
        except (OSError, ValueError) as error:
            return Failure("load", f"Its program could not be started. {error}")
        start = {"type": "start", "protocol": PROTOCOL, "rules": rules_data(terms.rules)}
        reply = process.ask(start | {"seconds": terms.seconds}, terms.load_seconds)
        if reply and not reply.kind and not process.overstepped:
            self._with_engine = reply.wants_engine
            return None
        failure = self._stop(reply, terms.load_seconds)
        if failure.kind == "timeout" and self._entry.python:
            message = (
                f"Loading it took more than {terms.load_seconds:g} s. "
                'Put code that tests or trains your bot under if __name__ == "__main__":'
            )
            failure = failure._replace(message=message)
        return failure._replace(kind="load")

    def _ask(self, position: Position, chance: int) -> Move | Failure:
        assert self._process
        view, seconds = view_for(position, chance), self._terms.seconds
        message = question(view, self._told, self._with_engine)
        reply = self._process.ask(message, seconds + (0 if self._is_warm else WARM_UP_SECONDS))
        if self._is_warm:
            self.slowest = max(self.slowest, self._process.took)
        self._told, self._is_warm = len(view.events), True
        if reply is None or self._process.overstepped:
            return self._stop(reply, seconds)
        if reply.kind:
            return Failure(reply.kind, reply.message, reply.traceback)
        offered: list[str] = message["legal_moves"]
        if reply.move in offered:
            return position.legal_moves[offered.index(reply.move)]
        return _read(position, reply.move, offered)

    def _stop(self, reply: Reply | None, seconds: float) -> Failure:
        process, self._process = self._process, None
        assert process and self._supervisor
        self._supervisor.stop(process)
        trace = (reply and reply.traceback) or process.printed
        if process.overstepped == "timeout":
            hint = (
                "Look for a loop that never ends, or do less work for each move."
                if self._entry.python
                else 'A reply is one line of JSON with the question\'s "id", and must be flushed.'
            )
            return Failure("timeout", f"It did not answer within {seconds:g} s. {hint}", trace)
        if process.overstepped == "memory":
            hint = "Look for a list that grows without end."
            return Failure("memory", f"It used more than {self._terms.memory:,} MB. {hint}")
        if reply:
            return Failure(reply.kind, reply.message, trace)
        return Failure("exit", f"Its program ended without an answer, {_ending(process)}.", trace)


def _read(position: Position, text: str | None, offered: list[str]) -> Move | Failure:
    if text is None:
        return Failure("illegal", 'Its reply has no "move", which must be text such as "7H 7S".')
    try:
        return resolve(position, text)
    except (IllegalMove, NotationError) as refusal:
        some = [*offered[:8], f"{len(offered) - 8:,} more"] if len(offered) > 9 else offered
        legal = f"The legal moves were {words.listed(some)}."
        return Failure("illegal", f"It answered {brief(text)}. {refusal} {legal}")


def _ending(process: Process) -> str:
    code = process.exit_code
    names = {-number: number.name for number in signal.Signals}
    return f"by the signal {names[code]}" if code in names else f"with exit code {code}"
