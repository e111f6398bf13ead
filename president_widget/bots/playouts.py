"""Imagine the unseen cards and play moves out on those deals, all on the compiled engine."""

from collections.abc import Sequence
from dataclasses import fields

from ..compiled.codes import MORE
from ..compiled.instances import Instance, on_instance
from ..compiled.layout import record, signed
from ..game.imagining.blanks import Blanks
from ..game.imagining.dealer import Dealer, no_deal
from ..game.moves import Move
from ..game.position import Position
from .compiled_bots import CompiledBots, Rounds, openers_for
from .packing import Start, start_at


class Playouts:
    """Plays on from one position, with the bots of these codes, on deals from its `samples`.

    A playout ends as soon as a `watched` seat has its place.
    """

    def __init__(
        self,
        position: Position,
        codes: Sequence[int],
        dealer: Dealer | None,
        seed: int,
        watched: int | None = None,
    ) -> None:
        self._legal, self.bots = position.legal_moves, CompiledBots(position.setup.rules, codes)
        seats = 0 if watched is None else 1 << watched
        self.start = start_at(position, record("notes").packed({"watched": seats}, self.bots.notes))
        self.samples = Samples(self.start, position.setup.number, dealer, seed)

    def play(self, moves: Sequence[Move | None], deals: Sequence[Start]) -> Rounds:
        """Each deal, once after each of the moves. None leaves the first move to the bot."""
        return self.bots.play_on(deals, openers_for(self._legal, moves))


class Samples:
    """Copies of a `start` in round `number`, each dealt anew. With no `dealer`, the hands stay.

    Sample `n` has the hands and the bots' chance of `dealer.position(match_seed(seed, n))`.
    """

    def __init__(self, start: Start, number: int, dealer: Dealer | None, seed: int) -> None:
        self._start, self._number, self._seed = start, number, seed
        forks = [dealer.layout(fork).blanks for fork in range(dealer.forks)] if dealer else []
        self.layouts = layouts_record(forks)

    def take(self, first: int, count: int) -> list[Start]:
        def imagine(engine: Instance) -> list[Start]:
            engine.hold("layouts", self.layouts)
            engine.write("imagined", state=self._start[0], noted=self._start[1], round=self._number)
            engine.write("imagined", seed=signed(self._seed), next=first, end=first + count)
            starts: list[Start] = []
            status = MORE
            while status == MORE:
                status = engine.call("imagine")
                states, notes = _read(engine, "states", "state"), _read(engine, "notes", "notes")
                starts += zip(states, notes, strict=True)
            return starts

        starts = on_instance(imagine)
        if len(starts) < count:
            raise no_deal()
        return starts


def layouts_record(forks: Sequence[Blanks]) -> bytes:
    head = record("layouts").fields["blanks"].offset
    return b"".join([len(forks).to_bytes(head, "little"), *map(_packed, forks)])


def _packed(blanks: Blanks) -> bytes:
    return record("blanks").packed({f.name: getattr(blanks, f.name) for f in fields(blanks)})


def _read(engine: Instance, field: str, kind: str) -> list[bytes]:
    [written], size = engine.read("imagined", "written"), record(kind).size
    data = engine.read("imagined", field, written * size // 8).tobytes()
    return [data[at : at + size] for at in range(0, len(data), size)]
