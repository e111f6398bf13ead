"""What the network chooses among: a shortlist of the moves, or the next card of a gift."""

from ....core.counts import RANKS, SUITS, at_least, of_suit, total
from ....core.hands import copies
from ....core.machine import count_bits
from ....core.plays.choices import with_card
from ....core.plays.play import SET, Moves, Play, chosen, keep, kept
from ....core.state import INTERRUPT, PLAY, State
from ....core.tables import Tables
from .groups import saving
from .workspace import SHORTLIST, Workspace

UNDECIDED = -1


def is_giving(state: State) -> bool:
    return state.task != PLAY and state.task != INTERRUPT


def list_options(tables: Tables, state: State, workspace: Workspace, moves: Moves) -> int:
    """Fill `workspace.options`, and return their number."""
    if is_giving(state):
        return _next_cards(tables, workspace)
    if moves.count > SHORTLIST:
        _shortlist(tables, workspace, moves)
        return SHORTLIST
    for index in range(moves.count):
        workspace.options[index] = index
    return moves.count


def option_play(
    tables: Tables, state: State, workspace: Workspace, moves: Moves, option: int
) -> Play:
    """The move, or the gift so far with this card."""
    if not is_giving(state):
        return kept(moves, workspace.options[option])
    gift = chosen(
        total(workspace.gift), workspace.gift, workspace.gift_minors, workspace.gift_majors
    )
    return with_card(tables, gift, workspace.options[option])


def take_option(
    tables: Tables, state: State, workspace: Workspace, moves: Moves, option: int
) -> int:
    """The index of the move, or `UNDECIDED` while a gift needs more cards.

    A gift that is not among `moves`, because there were too many to list, is added to them.
    """
    if not is_giving(state):
        return workspace.options[option]
    gift = option_play(tables, state, workspace, moves, option)
    hold_gift(workspace, gift)
    if gift.size < state.owed:
        return UNDECIDED
    for index in range(moves.count):
        move = kept(moves, index)
        if move.cards == gift.cards and move.minors == gift.minors and move.majors == gift.majors:
            return index
    keep(moves, gift)
    return moves.count - 1


def hold_gift(workspace: Workspace, gift: Play) -> None:
    """Note the cards that have been chosen so far."""
    workspace.gift = gift.cards
    workspace.gift_minors, workspace.gift_majors = gift.minors, gift.majors


def _next_cards(tables: Tables, workspace: Workspace) -> int:
    found, cards = 0, workspace.hand - workspace.gift
    minors = workspace.minors - workspace.gift_minors
    majors = workspace.majors - workspace.gift_majors
    for index in range(SUITS * RANKS):
        card = (index & ~3) + tables.suits_rising[index & 3]
        if copies(tables, cards, minors, majors, card):
            workspace.options[found] = card
            found += 1
    return found


def _shortlist(tables: Tables, workspace: Workspace, moves: Moves) -> None:
    """Keep the moves that look best at a glance, so that thousands cost little more than these."""
    found = last_cards = repeats = saved = 0
    for index in range(moves.count):
        play = kept(moves, index)
        # The same ranks in other suits are listed next to each other.
        if play.cards == last_cards:
            repeats += 1
        else:
            last_cards, repeats = play.cards, 0
            saved = saving(workspace, workspace.hand, play.cards)
        cost = 4 * min(repeats, 5) - saved + 6 * total(play.filled)
        cost += 12 * _breaks(workspace, play) if workspace.spoken_for else 0
        if play.kind == SET and not play.filled:
            cost -= 12 if repeats else 32
        if not play.size or play.cards == workspace.hand:
            cost = -1_000
        at = found
        while at and workspace.option_costs[at - 1] > cost:
            workspace.options[at] = workspace.options[at - 1]
            workspace.option_costs[at] = workspace.option_costs[at - 1]
            at -= 1
        workspace.options[at], workspace.option_costs[at] = index, cost
        found = min(found + 1, SHORTLIST)


def _breaks(workspace: Workspace, play: Play) -> int:
    """Whether a play takes a card or two from a planned shape in one suit."""
    cards = 0
    for suit in range(SUITS):
        cards |= at_least(of_suit(play.minors, play.majors, suit), 1) << suit
    taken = count_bits(cards & workspace.spoken_for)
    return int(0 < taken < 3)
