"""The one record that holds a round on the compiled engine, and how Python's objects fill it."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...bots.expert_bot.memory import traces_of
from ...bots.packed import pack
from ...bots.spot import EQUAL_RANKS, PASSINGS, SIZE_BITS, Spot, rank_bits
from ...cards import Card
from ...core.chance import Stream, draw
from ...engine.position import Position
from ...games.rules import MAX_PLAYERS, Rules
from .jit import inlined

# Compiled code passes a record by address, with nothing to allocate or count.
State: TypeAlias = Any
Array: TypeAlias = NDArray[Any]

_SWITCHES = ["bombs", "wild_jokers", "larger_sets", "complete_set", "revolution", "president_falls"]
_NUMBERS = [
    # The rules. Those that a `Spot` has too are coded as they are there.
    *["players", "decks", "jokers", "first_lead", "last_leads", "equal_rank", "passing"],
    *["clearing_ranks", "forbidden_finish", *_SWITCHES],
    "turn",  # -1 once the round is over.
    "holders",  # The seats that hold cards.
    "queue",  # The seats yet to answer the pile, besides the one in turn.
    *["sizes", "sitting_out", "pile_rank", "pile_size", "pile_by", "run", "flipped"],
    "unplayed",  # The cards in play that have not been on the pile.
    *["best_free", "worst_free"],  # The places between these two are free as well.
    "trade",  # In the exchange, the index in `previous` of the seat in turn. Afterwards 2.
    "decisions",
    "top",  # Of `Traces`.
    "takes_notes",  # Whether to keep `clues`, which only Expert reads.
]
_BY_SEAT = [
    *["bots", "hands", "places"],
    "previous",  # Last round's seats from first to last, or all -1.
    "owed",  # How many cards a seat must give back.
    *["clues", "handed", "played"],  # Of `Traces`.
]
STATE = np.dtype(
    [
        *[(name, np.int64) for name in _NUMBERS],
        *[(name, np.int64, MAX_PLAYERS) for name in _BY_SEAT],
        ("exchange", np.int64, 2),
        ("bots_key", np.uint64),
        ("luck", np.float64),  # The first `view.rng.random()` of this decision.
    ],
    align=True,
)
NO_TRADE = 2
BOT_NAMES = ("random", "lowest", "easy", "hard", "expert")
RANDOM, LOWEST, EASY, HARD, EXPERT = range(len(BOT_NAMES))


def blank_states(rules: Rules, bots: Sequence[int], count: int) -> Array:
    """Records that hold the rules and the seats' bots, and no cards yet."""
    states = np.zeros(count, STATE)
    for name in ["players", "decks", "jokers", "exchange", *_SWITCHES]:
        states[name] = getattr(rules, name)
    for name in ["clearing_ranks", "forbidden_finish"]:
        states[name] = rank_bits(getattr(rules, name))
    states["first_lead"] = Card(rules.first_lead).order
    states["last_leads"] = rules.later_lead == "last"
    states["equal_rank"] = EQUAL_RANKS.index(rules.equal_rank)
    states["passing"] = PASSINGS.index(rules.passing)
    states["bots"][:, : rules.players] = bots
    states["takes_notes"] = EXPERT in bots
    states["previous"] = -1
    return states


def states_at(positions: Sequence[Position], bots: Sequence[int]) -> Array:
    """Records of positions that share their rules, each with a seat in turn."""
    rules = positions[0].setup.rules
    states = blank_states(rules, bots, len(positions))
    rows = [_fields_of(position) for position in positions]
    for name in rows[0]:
        column = states[name][:, : rules.players] if name in _BY_SEAT else states[name]
        column[:] = [row[name] for row in rows]
    return states


def _fields_of(position: Position) -> dict[str, Any]:
    setup, hands, trick = position.setup, position.hands, position.trick
    seats, previous = range(len(hands)), setup.opening.previous
    free = [seat + 1 for seat in seats if seat + 1 not in position.places]
    traces = traces_of(position.events, len(hands))
    owed = {trade.upper: trade.size for trade in setup.trades[len(position.history) :]}
    run = 0
    for play in trick:
        run = run + len(play.cards) if play.rank is trick[-1].rank else 0
    return {
        "turn": position.turn,
        "holders": sum(1 << seat for seat in seats if not position.places[seat]),
        "queue": 0 if owed else sum(1 << seat for seat in position.queue[1:]),
        "sizes": sum(len(hands[seat]) << SIZE_BITS * seat for seat in seats),
        "sitting_out": sum(1 << seat for seat in position.sitting_out),
        "pile_rank": position.pile[0].rank.order if trick else 0,
        "pile_size": len(position.pile),
        "pile_by": position.pile_by if trick else -1,
        "run": run,
        "flipped": position.reversed,
        "unplayed": pack(setup.in_play) - sum(traces.played),
        "best_free": free[0],
        "worst_free": free[-1],
        "trade": previous.index(position.queue[0]) if previous and owed else NO_TRADE,
        "decisions": len(position.history),
        "hands": [pack(hand) for hand in hands],
        "places": [place or 0 for place in position.places],
        "previous": previous or [-1] * len(hands),
        "owed": [owed.get(seat, 0) for seat in seats],
        "bots_key": setup.bots_key,
        "luck": Stream(draw(setup.bots_key, len(position.history))).random(),
        **traces._asdict(),
    }


@inlined
def spot_of(state: State) -> Spot:
    hand = state.hands[state.turn]
    president = state.previous[0] if state.president_falls else -1
    return Spot(
        hand=hand,
        unseen=state.unplayed - hand,
        sizes=state.sizes,
        seat=state.turn,
        players=state.players,
        queue=state.queue,
        sitting_out=state.sitting_out,
        pile_rank=state.pile_rank,
        pile_size=state.pile_size,
        pile_by=state.pile_by,
        run=state.run,
        flipped=state.flipped,
        president=president,
        equal_rank=state.equal_rank,
        passing=state.passing,
        clearing_ranks=state.clearing_ranks,
        forbidden_finish=state.forbidden_finish,
        bombs=state.bombs,
        wild_jokers=state.wild_jokers,
        larger_sets=state.larger_sets,
        complete_set=state.complete_set,
        revolution=state.revolution,
    )
