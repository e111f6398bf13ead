"""Which moves are legal, and why the others are not."""

from .. import words
from ..cards import JOKER, JOKER_RANK, stronger_ranks
from ..errors import IllegalMove
from .house_rules import FULL_SET
from .moves import PASS, LegalMoves, Move, move_of, offered, pick, possible_plays, ranks_of
from .position import Cards, Position
from .view import view_of


def with_legal_plays(position: Position, queue: tuple[int, ...]) -> Position:
    """Work out what the head of a new queue may do. Only a leader can be left with nothing."""
    seat, hooks, pile = queue[0], position.setup.hooks, position.pile
    if hooks.allows or hooks.forbids:
        position = position.changed(queue=queue)  # Their views show it.
    hand, wild = position.hands[seat], position.setup.rules.wild_jokers
    plays = possible_plays(hand, wild, position.reversed)
    if pile:
        size, stronger = len(pile), stronger_ranks(pile[0].rank, position.reversed)
        moves = [play for play in plays if play.rank in stronger and len(play.cards) == size]
        legal = offered(hand, [*moves, PASS])
        if hooks.allows and len(moves) < len(plays):
            legal = _with_admitted(position, plays, legal)
    else:
        legal = offered(hand, plays)
    forbidden = hooks.refusals(view_of(position, seat, legal)) if hooks.forbids else None
    if forbidden:
        left = [move for move in legal if move not in forbidden]
        legal = offered(hand, left or ([PASS] if pile else []))
    return position.changed(queue=queue, legal_moves=legal, forbidden=forbidden)


def _with_admitted(position: Position, plays: tuple[Move, ...], plain: LegalMoves) -> LegalMoves:
    """The moves of the plain rules, with the plays that a house rule admits among them."""
    seat, legal = position.queue[0], {move.cards for move in plain}
    others = [play for play in plays if play.cards not in legal]
    admitted = position.setup.hooks.admitted(view_of(position, seat, plain), others)
    if not admitted:
        return plain
    legal.update(play.cards for play in admitted)
    return offered(position.hands[seat], [m for m in (*plays, PASS) if m.cards in legal])


def resolve(position: Position, move: object) -> Move:
    """The legal move that `move` stands for. Otherwise an error that says why there is none."""
    for legal in position.legal_moves:
        if legal is move:
            return legal
    if position.turn is None:
        raise IllegalMove("The round is over.")
    cards = pick(position.hands[position.turn], move)
    ranks = ranks_of(cards)
    if any(ranks_of(legal.cards) == ranks for legal in position.legal_moves):
        return move_of(cards, position.phase == "exchange")
    raise IllegalMove(_reason(position, cards))


def _reason(position: Position, cards: Cards) -> str:
    rules = position.setup.rules
    if position.phase == "exchange":
        size = len(position.legal_moves[0].cards)
        return f"This is the exchange, so choose {words.counted(size, 'card')} to give back."
    for move, reason in (position.forbidden or {}).items():
        if ranks_of(move.cards) == ranks_of(cards):
            return reason
    if not cards:
        return "You lead, so you cannot pass."
    if len({card.rank for card in cards} - {JOKER_RANK}) > 1:
        return "The cards of a play must all be of one rank."
    if cards[-1] is JOKER and cards[0] is not JOKER and not rules.wild_jokers:
        return "Jokers are not wild here, so they cannot join other cards."
    return _wrong_count(position, cards) or _too_weak(position, cards)


def _wrong_count(position: Position, cards: Cards) -> str | None:
    rules, size = position.setup.rules, len(position.pile)
    if len(cards) == size or (rules.larger_sets and len(cards) > size):
        return None
    wanted = "at least " * rules.larger_sets + words.counted(size, "card")
    bomb = ", or a bomb of four" if rules.bombs and size < len(cards) < FULL_SET else ""
    return f"The pile is {words.set_of(size)}, so play {wanted}{bomb}."


def _too_weak(position: Position, cards: Cards) -> str:
    pile = position.pile
    mine, theirs = (words.of_rank(len(group), group[0].rank) for group in (cards, pile))
    if cards[0].rank is pile[0].rank:
        return f"The pile is already {theirs}, and an equal rank does not beat it."
    verb = "does" if len(cards) == 1 else "do"
    why = " while the ranks are reversed" if position.reversed and pile[0] is not JOKER else ""
    return f"{mine[0].upper()}{mine[1:]} {verb} not beat {theirs}{why}."
