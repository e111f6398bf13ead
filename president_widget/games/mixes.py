"""Options that cannot go together, and rules under which a hand would have too many moves."""

from collections import Counter
from functools import lru_cache
from math import comb

from ..cards import DECKS
from ..core.plays.play import MAX_MOVES, MAX_WILD_CHOICES
from ..errors import NotationError, RulesError
from .effects import Demote, Discard, Give
from .options import DEFAULTS, OPTIONS, Options
from .tables import cards_of, reads_locks, reads_suits, whens_of
from .when import When

MAX_WHENS = 30
# About what Python lists in a fifth of a second.
MAX_PLAYS = 15_000
_MAX_WILD_CARDS = 15
# A list of counts is multiplied as one number, with this many bits for each.
_DIGIT = 64


def check(rules: Options) -> None:
    for name, declared in OPTIONS.items():
        if declared.needs and getattr(rules, name) != DEFAULTS[name]:
            for test, text in declared.needs:
                if not test(rules):
                    raise RulesError(f"{name} needs {text}.")
    for name in ("titles", "points"):
        if len(getattr(rules, name)) not in (5, rules.players):
            raise RulesError(
                f"{name} must be a list of five, or of one for each place, and "
                f"players={rules.players}. It has {len(getattr(rules, name))}."
            )
    cards = cards_of(rules)
    if rules.first_lead not in cards:
        needed = "red_joker" if rules.first_lead == "RJ" else "jokers to be 1 to 4"
        raise RulesError(f'first_lead="{rules.first_lead}" needs {needed}.')
    if rules.players * (rules.hand_size or 1) > len(cards):
        raise RulesError(
            f"players={rules.players} with hand_size={rules.hand_size} needs "
            f"{rules.players * (rules.hand_size or 1)} cards, and there are {len(cards)}."
        )
    _check_whens(rules)
    _check_size(rules, len(cards))


def _check_whens(rules: Options) -> None:
    whens, deck = [rule for rule in rules.extra if isinstance(rule, When)], DECKS[rules.deck]
    if len(whens) > MAX_WHENS or sum(len(when.then) for when in whens) > 3 * MAX_WHENS:
        raise RulesError(
            f"extra takes at most {MAX_WHENS} When rules, with {3 * MAX_WHENS} effects in all."
        )
    for when in whens:
        try:
            for text in (*when.rank, *when.card, *when.on):
                deck.name(text)
        except NotationError:
            raise RulesError(
                f"{when!r} in extra can never hold: deck={rules.deck!r} has no {text}."
            ) from None
        if bare := [text for text in when.card if not deck.name(text).card]:
            raise RulesError(
                f"{when!r} in extra can never hold: with deck={rules.deck!r}, card must be a card "
                f"with its suit, such as '3S'. For any {bare[0]}, write rank={bare[0]!r}."
            )
        for effect in when.then:
            if isinstance(effect, Demote) and (effect.seat or 0) >= rules.players:
                raise RulesError(f"{when!r} in extra names a seat, and players={rules.players}.")
    if rules.deck != "standard" and reads_locks(rules):
        raise RulesError("Lock() in extra needs deck to be 'standard', which has suits.")


def _check_size(rules: Options, deck_size: int) -> None:
    if not (rules.extra or rules.wild_ranks or rules.decks > 1 or _has_rows(rules)):
        return
    hand, by_suit = rules.hand_size or -(-deck_size // rules.players), reads_suits(rules)
    wild = [card for card in cards_of(rules) if card.rank in rules.wild_ranks]
    if min(hand, len(wild) + rules.jokers * rules.wild_jokers) > _MAX_WILD_CARDS:
        raise RulesError(
            f"With wild_ranks={rules.wild_ranks!r}, decks={rules.decks} and "
            f"players={rules.players}, a hand could hold more than {_MAX_WILD_CARDS} wild cards."
        )
    if sum(_choices(_wild_groups(rules))) > MAX_WILD_CHOICES:
        raise RulesError(
            f"With wild_ranks={rules.wild_ranks!r}, decks={rules.decks} and jokers={rules.jokers}, "
            f"there are more than {MAX_WILD_CHOICES} ways to choose among the wild cards."
        )
    gift = max([*rules.exchange, *_gift_sizes(rules)])
    kinds = min(hand, 53 if by_suit else 14)
    if max(_choices(_spread(hand, kinds))[: gift + 1]) > MAX_MOVES:
        raise RulesError(
            f"With decks={rules.decks} and players={rules.players}, a hand could have more than "
            f"{MAX_MOVES:,} ways to choose the {gift} cards that exchange or extra asks for. "
            "Take fewer, as with Give(2), or deal smaller hands."
        )
    if (plays := most_plays(rules, hand)) > (limit := plays_limit(rules)):
        named = ["players", "decks", "hand_size", "runs", "multi_runs", "wild_ranks", "jokers"]
        shown = [n for n in named if getattr(rules, n) != DEFAULTS[n] or n == "players"]
        raise RulesError(
            f"With {', '.join(f'{name}={getattr(rules, name)!r}' for name in shown)}"
            f"{', and suits that matter' if by_suit else ''}, one hand of {hand} cards could have "
            f"about {plays:,} plays, and the limit is {limit:,}. Deal smaller hands, with more "
            "players or a hand_size, or have fewer wild cards."
        )


def plays_limit(rules: Options) -> int:
    """Wild cards in runs make each play slower to list, so fewer fit in the same time."""
    if not _has_rows(rules):
        return MAX_PLAYS
    ranks = DECKS[rules.deck].ranks
    if set(rules.wild_ranks) & set(ranks if rules.twos_in_runs else ranks[:-1]):
        return MAX_PLAYS // (8 if reads_suits(rules) else 3)
    has_wild = rules.wild_jokers or rules.wild_ranks
    if has_wild and (reads_locks(rules) or rules.suit_order):
        is_one_suit = rules.multi_runs == "no" and rules.runs == "suited"
        return MAX_PLAYS // (2 if is_one_suit else 4 if reads_locks(rules) else 3)
    return MAX_PLAYS


def _has_rows(rules: Options) -> bool:
    return rules.runs != "no" or rules.multi_runs != "no"


def _gift_sizes(rules: Options) -> list[int]:
    """The most cards that each rule could have a seat give or discard."""
    of_a_rank = 4 * rules.decks if rules.deck == "standard" else 12
    matched = of_a_rank + rules.jokers * rules.wild_jokers
    return [
        effect.n or (min(matched, rules.largest_set or matched) if when.rank or when.card else 1)
        for when in whens_of(rules)
        for effect in when.then
        if isinstance(effect, Give | Discard)
    ]


def _spread(cards: int, piles: int) -> tuple[int, ...]:
    """Cards shared evenly among piles, which is what gives the most choices."""
    return tuple(cards // piles + (pile < cards % piles) for pile in range(piles))


@lru_cache(maxsize=1_024)
def _choices(groups: tuple[int, ...]) -> list[int]:
    """By size, the number of ways to choose from groups of identical cards."""
    ways = [1]
    for group in groups:
        ways = [sum(ways[max(0, size - group) : size + 1]) for size in range(len(ways) + group)]
    return ways


def _wild_groups(rules: Options) -> tuple[int, ...]:
    """How many there are of each wild card, the two jokers first."""
    jokers = (rules.jokers - rules.red_joker, int(rules.red_joker)) if rules.wild_jokers else (0, 0)
    by_suit = reads_suits(rules)
    cards = [c if by_suit else c.rank for c in cards_of(rules) if c.rank in rules.wild_ranks]
    return *jokers, *Counter(cards).values()


def most_plays(rules: Options, hand: int) -> int:
    """An estimate for the worst hand: wild cards, and the rest in a block of neighbouring ranks."""
    by_suit, deck = reads_suits(rules), DECKS[rules.deck]
    wild = _wild_groups(rules)
    ranks, held = len(deck.ranks), max(1, hand - sum(wild))
    deepest = 4 * rules.decks if rules.deck == "standard" else 12
    return max(
        _plays_of(rules, _spread(min(held, width * deepest), width), wild, by_suit)
        for width in range(1, min(held, ranks) + 1)
    )


def _plays_of(
    rules: Options,
    block: tuple[int, ...],
    wild: tuple[int, ...],
    by_suit: bool,
) -> int:
    readings = 3 if reads_locks(rules) else 2 if rules.suit_order else 1
    by_rank = [_choices(_spread(held, 4) if by_suit else (held,)) for held in block]
    plays = (
        sum(sum(ways) - 1 for ways in by_rank)
        * sum(_choices(wild))
        * (readings if any(wild) else 1)
    )
    ranks = len(DECKS[rules.deck].ranks) - (not rules.twos_in_runs)
    margin = max(0, ranks - len(block)) // 2
    row = ([[1]] * margin + by_rank + [[1]] * ranks)[:ranks]
    in_runs = _choices(wild[:2] if rules.limited_wild_ranks else wild)
    if rules.runs == "suited":
        plays += _rows([[1, min(1, len(ways) - 1)] for ways in row], 1, in_runs) * min(4, block[0])
    elif rules.runs == "mixed":
        plays += _rows(row, 1, in_runs) * (
            max(readings, 1 + rules.suited_runs_win) if any(wild) else 1
        )
    widest = {"no": 1, "pairs": 2, "sets": (sum(block) + sum(wild)) // 3}[rules.multi_runs]
    for width in range(2, min(widest, 15) + 1):
        plays += _rows(row, width, _choices(wild)) * (readings if any(wild) else 1)
    return plays + (comb(min(len(block), 13), 5) * block[0] if rules.five_card_hands else 0)


def _rows(row: list[list[int]], width: int, wild_ways: list[int]) -> int:
    """The runs of `width` cards to a rank. Each rank's ways go by the number of cards it lacks."""
    lacking = [
        sum(ways[taken] << _DIGIT * (width - taken) for taken in range(min(len(ways), width + 1)))
        for ways in row
    ]
    kept, total = (1 << _DIGIT * len(wild_ways)) - 1, 0
    for low in range(len(row)):
        product = 1
        for length, rank in enumerate(lacking[low:], 1):
            product = product * rank & kept
            if not product:
                break
            total += product if length >= 3 else 0
    digit = (1 << _DIGIT) - 1
    return sum((total >> _DIGIT * used & digit) * ways for used, ways in enumerate(wild_ways))
