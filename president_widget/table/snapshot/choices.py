"""What the seat in turn may do, and why it may not do the rest."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ... import words
from ...cards import Card, is_joker, without
from ...core import tables as effects
from ...core.counts import total
from ...core.triggers import collect_effects, has_effect, is_to_be_demoted
from ...engine.match import Match
from ...engine.moves.listing import every_play
from ...engine.moves.move import Move, play_of, spoken
from ...engine.moves.notation import context_of, find
from ...engine.position import Cards, Position
from ...errors import IllegalMove
from .sight import laid_out, text, texts

if TYPE_CHECKING:
    from ..protocol import Choice, Offer

# A hand can have thousands of plays. Past this many, the page asks about the cards that are picked.
MOST_LISTED = 60


def choice(match: Match, *, is_fleeting: bool = False) -> Choice:
    position = match.position
    legal = position.legal_moves
    shown: Choice = {
        "plays": [],
        "more": False,
        "pass": legal[-1].is_pass,
        "give": 0,
        "ask": [],
        "fleeting": is_fleeting,
        "reasons": {},
    }
    if position.phase == "ask":
        shown["ask"] = texts(move.asked for move in legal if move.asked)
    elif position.owed:
        shown["give"] = position.owed
    else:
        shown["plays"] = plays_holding(position, ())
        shown["more"] = len(shown["plays"]) < len(legal) - shown["pass"]
        shown["reasons"] = _reasons(match, shown["plays"])
    return shown


def plays_holding(position: Position, cards: Cards) -> list[Offer]:
    """The smallest legal plays that hold these cards, with at least one for each card that can
    join them. Fewest cards come first, and then fewest wild cards, so that none is wasted."""
    context = context_of(position.legal_moves)
    first_bits: dict[Card, int] = {}
    alike: dict[str, int] = {}
    for index, card in enumerate(context.hand):
        first_bits[card] = alike.setdefault(card if context.by_suit else card.rank, 1 << index)

    def bits(some: Iterable[Card]) -> int:
        """Cards as places in the hand. Of cards that are alike, they take the first."""
        taken = 0
        for card in some:
            bit = first_bits[card]
            while taken & bit:
                bit <<= 1
            taken |= bit
        return taken

    wanted = bits(cards)
    readings: dict[int, list[Move]] = {}
    for move in position.legal_moves:
        if move.cards and (held := bits(move.cards)) & wanted == wanted:
            readings.setdefault(held, []).append(move)
    offers: list[Offer] = []
    covered = 0
    for held, moves in sorted(readings.items(), key=lambda entry: min(map(_cost, entry[1]))):
        if len(offers) < MOST_LISTED or held & ~covered:
            covered |= held
            usual = find(moves, context, moves[0].cards) if moves[1:] else None
            offers += [
                {
                    "cards": laid_out(move, by_rank=not context.by_suit),
                    "name": _name(position, move),
                }
                for move in sorted(moves, key=lambda move: move != usual)
            ]
    return offers


def _cost(move: Move) -> tuple[int, int]:
    return len(move.cards), total(play_of(move).filled)


def _name(position: Position, move: Move) -> str:
    """Such as "two kings" or "run, 5 to 8: clears the pile"."""
    if move.kind is None:
        return "a revolution"
    name = spoken(move)
    if move.kind != "set":
        name = name.removeprefix("a ").replace(" from ", ", ")
    elif len(move.cards) == 1:
        # On the page, "A 9" would read as an ace and a 9.
        name = f"single {name.partition(' ')[2]}"
    deeds = _deeds(position, move) if position.setup.tables.has_effects else []
    return f"{name}: {', '.join(deeds)}" if deeds else name


def _deeds(position: Position, move: Move) -> list[str]:
    """What a play sets off that its cards do not show, as far as the rules are data."""
    state, play = position.state.copy(), play_of(move)
    collect_effects(position.setup.tables, state, play)
    clears = has_effect(state, effects.CLEAR)
    deeds = {
        "sends you down": is_to_be_demoted(state, state.turn),
        "clears the pile": clears,
        "locks": has_effect(state, effects.LOCK)
        and play.suits not in (0, state.lock)
        and not clears,
        "revolution": has_effect(state, effects.REVOLUTION),
    }
    return [deed for deed, happens in deeds.items() if happens]


def _reasons(match: Match, plays: list[Offer]) -> dict[str, str]:
    position = match.position
    context = context_of(position.legal_moves)
    playable = {entry.partition("=")[0] for play in plays for entry in play["cards"]}
    named = {text(card if context.by_suit else card.rank): card for card in reversed(context.hand)}
    idle = {name: card for name, card in named.items() if name not in playable}
    shapes = _shapes_like_pile(position) if idle else []
    return {name: _why_not(match, card, shapes) for name, card in idle.items()}


def _shapes_like_pile(position: Position) -> list[Move]:
    """The hand's plays of the pile's size, unless that is a set. The nearest misses come first."""
    if position.phase != "play" or not position.trick or position.trick[-1].kind == "set":
        return []
    context, top = context_of(position.legal_moves), position.trick[-1]
    plays = every_play(context.tables, context.hand, position.reversed)
    alike = [move for move in reversed(plays) if len(move.cards) == len(top.cards)]
    return sorted(alike, key=lambda move: (move.kind != top.kind, _cost(move)))


def _why_not(match: Match, card: Card, shapes: Sequence[Move]) -> str:
    """Why no play has this card, by the refusal of the likeliest try."""
    position = match.position
    attempt: object = (card,)
    if position.phase == "play" and position.trick:
        top = position.trick[-1]
        if top.kind == "set":
            attempt = cards = _set_around(position, card)[: len(top.cards)]
            if len(cards) < len(top.cards):
                count = sum(other.rank is card.rank for other in cards)
                held = words.counted(count, words.rank_word(card.rank))
                return f"The pile is {words.set_of(len(top.cards))}, and you hold only {held}."
        else:
            attempt = next((move for move in shapes if card in move.cards), None)
            if attempt is None:
                return f"The pile is {spoken(top)}, and this card is in no play of that size."
    try:
        match.resolve(attempt)
    except IllegalMove as refusal:
        return str(refusal)
    return "No play can be made with this card now."


def _set_around(position: Position, card: Card) -> Cards:
    """A card, the others of its rank, and then the wild cards that could join them."""
    rules, others = position.setup.rules, without(context_of(position.legal_moves).hand, [card])
    same = [other for other in others if other.rank is card.rank]
    wild = [
        other
        for other in others
        if other.rank is not card.rank
        and (rules.wild_jokers if is_joker(other) else other.rank in rules.wild_ranks)
    ]
    return card, *same, *wild
