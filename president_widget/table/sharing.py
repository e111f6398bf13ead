"""Secret questions on a shared screen, where to pass it to one person would show who is asked.

So the table treats all the people alike. Before a revolution can be called, each of them looks at
their cards in turn. Chances to play out of turn are let go at once, and anyone may claim theirs
back until the next move.
"""

from dataclasses import replace

from ..game.match import Match
from ..game.moves import PASS
from ..game.moves.notation import Context, offered
from ..game.round import moments


def may_be_called(match: Match) -> bool:
    """Whether, for all that an onlooker knows, a revolution could still be called."""
    position, opening = match.position, match.position.setup.opening
    has_exchange = opening.previous is not None and opening.turn is None
    return match.rules.call_revolution and has_exchange and not position.state.decisions


def looking(match: Match, seat: int) -> Match:
    """The round as it was dealt, with a seat asked whether it calls. It is only to be shown."""
    position = match.position
    setup, is_asked = position.setup, (position.phase, position.turn) == ("call", seat)
    context = Context(setup.opening.hands[seat], setup.tables, setup.tables.reads_suits, 0, 0)
    dealt = replace(
        position,
        hands=setup.opening.hands,
        events=position.events[:1],
        phase="call",
        queue=(seat,),
        legal_moves=position.legal_moves if is_asked else offered(context, [PASS]),
    )
    return match._replace(position=dealt)


def may_cut_in(match: Match, people: tuple[int, ...]) -> list[int]:
    """The people who, for all that an onlooker knows, could have cut in on the last move."""
    position, rules = match.position, match.rules
    if len(people) < 2 or not rules.out_of_turn or position.phase != "play":
        return []
    moves = [event for event in position.events if event.kind in ("play", "pass")]
    # Where passing is final, the pile may have cleared only because nobody cut in.
    if not moves or moves[-1].kind == "pass" or not (position.trick or rules.passing != "free"):
        return []
    excused = (moves[-1].seat, position.turn if position.trick else None)
    return [seat for seat in people if position.hands[seat] and seat not in excused]


def chance_of(match: Match, seat: int) -> Match | None:
    """The moment since the last open move at which a seat was asked to cut in, if it was."""
    end = match.position
    for position in moments(end):
        is_latest = position.state.decisions == end.state.decisions
        if is_latest and (position.phase, position.turn) == ("interrupt", seat):
            return match._replace(position=position)
    return None
