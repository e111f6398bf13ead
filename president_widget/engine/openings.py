"""How a round gets its cards: from a seeded deal, or from hands that someone wrote down."""

from collections.abc import Iterable, Sequence
from itertools import islice

from .. import checks, words
from ..cards import JOKER, JOKER_RANK, build_deck, in_order, read_cards, take_named
from ..core import chance
from ..errors import RulesError
from ..games.hooks import Hooks
from ..games.rules import Rules
from .house_rules import in_force
from .position import Cards, Opening, Setup, Tally, Trade


def deal(rules: Rules, seed: int, number: int) -> tuple[tuple[Cards, ...], int]:
    """The hands of a round, and the first seat to be dealt `first_lead`."""
    key, players = chance.deal_key(seed, number), rules.players
    deck = build_deck(rules.decks, rules.jokers)
    for index in range(len(deck) - 1, 0, -1):
        other = chance.below(chance.draw(key, index), index + 1)
        deck[index], deck[other] = deck[other], deck[index]
    first = chance.below(chance.draw(key, 0), players)
    hands = tuple(in_order(deck[(seat - first) % players :: players]) for seat in range(players))
    dealt_at = next(index for index, card in enumerate(deck) if card == rules.first_lead)
    return hands, (first + dealt_at) % players


def arrange(
    rules: Rules,
    hands: Sequence[object],
    *,
    turn: object = None,
    pile: object = None,
    pile_by: object = None,
    previous: object = None,
) -> Opening:
    """Check a position that someone wrote down, and give suits to the cards that have none."""

    def seat(name: str, value: object) -> int:
        return checks.whole(name, value, 0, rules.players - 1)

    *held, top = _from_deck(rules, [*hands, () if pile is None else pile])
    if sum(map(bool, held)) < 2:
        raise RulesError("hands must have at least two seats that still hold cards.")
    order = None if previous is None else checks.row("previous", previous, len(held), "seat", seat)
    if order and len(set(order)) < len(order):
        checks.refuse("previous", "every seat once, from first place to last", previous)
    if pile_by is not None and not top:
        raise RulesError("pile_by needs a pile.")
    if turn is None:
        if top:
            raise RulesError("A pile needs turn, the seat that must answer it.")
        return Opening(tuple(held), order, None if order else _opener(rules, held))
    mover = seat("turn", turn)
    if not held[mover]:
        raise RulesError(f"turn must be a seat that holds cards, and seat {mover} has none.")
    if not top:
        return Opening(tuple(held), order, mover)
    if len({card.rank for card in top} - ({JOKER_RANK} if rules.wild_jokers else set())) > 1:
        checks.refuse("pile", "cards of one rank", words.symbols(top))
    owner = (mover - 1) % rules.players if pile_by is None else seat("pile_by", pile_by)
    if owner == mover:
        raise RulesError("pile_by must differ from turn: a seat never answers its own play.")
    return Opening(tuple(held), order, mover, top, owner)


def set_up(rules: Rules, seed: int, number: int, opening: Opening, before: Tally) -> Setup:
    return Setup(
        number=number,
        rules=rules,
        opening=opening,
        before=before,
        bots_key=chance.bots_key(seed, number),
        hooks=Hooks.of(in_force(rules)),
        trades=tuple(_trades(rules, opening)),
        in_play=in_order(card for hand in opening.hands for card in hand),
    )


def _from_deck(rules: Rules, groups: list[object]) -> list[Cards]:
    named = [read_cards(group) for group in groups]
    names = [name for group in named for name in group]
    deck = build_deck(rules.decks, rules.jokers)
    taken = take_named(deck.copy(), names)
    for name, card in zip(names, taken, strict=True):
        if card is None:
            if name.card in (None, JOKER):
                stock = words.of_rank(sum(c.rank is name.rank for c in deck), name.rank)
            else:
                stock = f"{words.number(rules.decks)} {words.symbols([name.card])}"
            field = "jokers" if name.card is JOKER else "decks"
            raise RulesError(
                f"The position has more than the deck: with {field}={getattr(rules, field)} "
                f"it holds {stock}."
            )
    cards = filter(None, taken)
    return [in_order(islice(cards, len(group))) for group in named]


def _opener(rules: Rules, hands: list[Cards]) -> int:
    holders = [seat for seat, hand in enumerate(hands) if hand]
    return min(holders, key=lambda s: (rules.first_lead not in hands[s], hands[s][0].order))


def _trades(rules: Rules, opening: Opening) -> Iterable[Trade]:
    if opening.previous and opening.turn is None:
        for pair, size in enumerate(rules.exchange[: rules.players // 2]):
            upper, lower = opening.previous[pair], opening.previous[-1 - pair]
            # Only a written position can have hands too short for the exchange.
            if opening.hands[upper] and (cards := min(size, len(opening.hands[lower]))):
                yield Trade(upper, lower, cards)
