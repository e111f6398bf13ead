"""Rules, positions and Expert's weights as the records that the compiled engine reads."""

from array import array
from collections.abc import Sequence
from dataclasses import astuple
from functools import lru_cache
from itertools import chain, islice

from ..compiled.codes import EXPERT
from ..compiled.layout import record, signed
from ..core.counts import RANKS, SUITS, as_suited, one
from ..core.state import State, all_fields
from ..engine.imagining.dealer import Hands
from ..engine.position import Position
from ..engine.view import view_of
from ..games.rules import Rules, tables_for
from .expert_bot.memory import traces_of, unplayed_suits
from .expert_bot.network import FIRST, OUTPUTS, SECOND
from .expert_bot.remit import network_for
from .spot import outline_of

# A round, and what the bots need beside it: the records "state" and "notes".
Start = tuple[bytes, bytes]

_CARDS = range(SUITS * RANKS)
_BY_CARD = {
    "hands": [one(card // SUITS) for card in _CARDS],
    "minors": [as_suited(card)[0] for card in _CARDS],
    "majors": [as_suited(card)[1] for card in _CARDS],
}


def tables_record(rules: Rules) -> bytes:
    tables, layout = tables_for(rules), record("tables")
    triggers = chain.from_iterable(map(astuple, tables.triggers))
    values = {name: getattr(tables, name) for name in layout.fields}
    return layout.packed(values | {"triggers": triggers})


def state_record(state: State) -> bytes:
    """All but the last field, which is the news."""
    values = (value if type(value) is list else (value,) for value in all_fields(state)[:-1])
    return array("q", chain.from_iterable(values)).tobytes()


def notes_record(rules: Rules, bots: Sequence[int]) -> bytes:
    own = {"bots": bots, "takes_notes": EXPERT in bots, "network": network_for(rules)}
    return record("notes").packed(outline_of(rules)._asdict() | own)


@lru_cache(maxsize=3)
def brain_record(weights: bytes) -> bytes:
    """The start of the record. The first layer has room for the rows of the larger network."""
    later = len(weights) - 2 * SECOND * (FIRST + 1 + OUTPUTS)
    return weights[:later].ljust(record("brain").fields["first"].size, b"\0") + weights[later:]


def start_at(position: Position, notes: bytes) -> Start:
    """`notes` are those of `notes_record`."""
    state = state_record(position.state)
    traces = traces_of(position.events, len(position.hands))
    known = {"top": traces.top, "clues": traces.clues, "played": traces.played}
    if position.setup.tables.reads_suits:
        minors, majors = unplayed_suits(view_of(position, 0))
        known |= {"unplayed_minors": minors, "unplayed_majors": majors}
    known["bots_key"] = signed(position.setup.bots_key)
    state = record("state").packed({"handed": traces.handed}, state)
    return state, record("notes").packed(known, notes)


def with_key(start: Start, bots_key: int) -> Start:
    return start[0], record("notes").packed({"bots_key": signed(bots_key)}, start[1])


def hands_in(position: Position, deal: Hands) -> dict[str, list[int]]:
    """By seat, the fields of a state that hold the hands."""
    cards = iter(deal.held)
    hands = [bytes(islice(cards, len(hand))) for hand in position.hands]
    names = _BY_CARD if position.setup.tables.reads_suits else ["hands"]
    return {name: [sum(map(_BY_CARD[name].__getitem__, hand)) for hand in hands] for name in names}


def dealt_anew(position: Position, start: Start, deal: Hands) -> Start:
    """A position's `start`, with other hands."""
    layout = record("state")
    offset, size, code = layout.fields["handed"]
    handed = array(code, start[0][offset : offset + size])
    for seat, cards in deal.handed.items():
        handed[seat] = sum(map(_BY_CARD["hands"].__getitem__, cards))
    return layout.packed({**hands_in(position, deal), "handed": handed}, start[0]), start[1]
