"""Imagined deals from the compiled engine, as the records that it plays on from."""

from dataclasses import fields

from ..compiled.codes import MORE
from ..compiled.instances import Instance, on_instance
from ..compiled.layout import record, signed
from ..game.imagining.blanks import Blanks
from ..game.imagining.dealer import Dealer, no_deal
from .packing import Start


class Samples:
    """A `start` in round `number`, again and again. With no `dealer`, its hands stay as they are.

    Sample `n` has the hands and the bots' chance of `dealer.position(match_seed(seed, n))`.
    """

    def __init__(self, start: Start, number: int, dealer: Dealer | None, seed: int) -> None:
        self._start, self._number, self._seed = start, number, seed
        forks = [dealer.layout(fork).blanks for fork in range(dealer.forks)] if dealer else []
        head = record("layouts").fields["blanks"].offset
        self._layouts = b"".join([len(forks).to_bytes(head, "little"), *map(_packed, forks)])

    def take(self, first: int, count: int) -> list[Start]:
        def imagine(engine: Instance) -> list[Start]:
            engine.hold("layouts", self._layouts)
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


def _packed(blanks: Blanks) -> bytes:
    return record("blanks").packed({f.name: getattr(blanks, f.name) for f in fields(blanks)})


def _read(engine: Instance, field: str, kind: str) -> list[bytes]:
    [written], size = engine.read("imagined", "written"), record(kind).size
    data = engine.read("imagined", field, written * size // 8).tobytes()
    return [data[at : at + size] for at in range(0, len(data), size)]
