"""A move explained by facts that its seat can check. Nothing here is a guess.

A user's own rule may admit any answer or refuse any lead, so under one the sentences keep to the
cards and to the effects that the rule itself reports.
"""

from collections.abc import Iterator
from itertools import islice
from reprlib import repr as brief

from .. import words
from ..cards import JOKER, Card, without
from ..core.tables import FULL_SET
from ..engine.foresight import answers_to, effects_of
from ..engine.moves import Move, MoveLike, by_rank, pick, ranks_of
from ..engine.moves.listing import every_play
from ..engine.view import View
from ..errors import IllegalMove, PresidentError
from ..games.effects import Clear, Demote, Effect, Revolution, Skip
from ..games.rules import tables_for
from .packed import strength

# More higher cards than this are not worth counting aloud.
_FEW = 4


def reason(view: View, move: MoveLike) -> str:
    """One or two sentences on a legal move, which state only what the seat can check.

    `reason(view, hard(view))` is why Hard moves as it does.
    """
    legal = _legal(view, move)
    facts = _of_gift if legal.is_gift else _of_pass if legal.is_pass else _of_play
    return " ".join(islice(facts(view, legal), 2))


def _legal(view: View, move: MoveLike) -> Move:
    if not isinstance(view, View):
        raise PresidentError(f"A reason needs a View, such as game.view(0), not {brief(view)}.")
    if not view.legal_moves:
        raise IllegalMove(f"It is not seat {view.seat}'s turn.")
    cards = pick(view.hand, move)
    for legal in view.legal_moves:
        if ranks_of(legal.cards) == ranks_of(cards):
            return legal
    raise IllegalMove(f"{words.symbols(cards) or 'A pass'} is not a legal move here.")


def _of_gift(view: View, gift: Move) -> Iterator[str]:
    groups, given = by_rank(view.hand), ranks_of(gift.cards)
    singles = tuple(rank for rank, group in groups.items() if len(group) == 1)
    lowest = "lowest" if len(given) == 1 else f"{words.number(len(given))} lowest"
    cards = "card" if len(given) == 1 else "cards"
    if given == ranks_of(view.hand)[: len(given)]:
        yield f"You give away your {lowest} {cards}."
    elif given == singles[: len(given)]:
        yield f"You give away your {lowest} unpaired {cards}."
    else:
        yield f"You give away {_named(gift.cards)}."
    split = [groups[rank] for rank in given if given.count(rank) < len(groups[rank])]
    yield f"It splits {_yours(split[0])}." if split else "It splits no group."


def _of_pass(view: View, _: Move) -> Iterator[str]:
    plays = [move for move in view.legal_moves if not move.is_pass]
    if not plays:
        yield "You have no legal play."
        return
    if not view.rules.extra and _inherits_lead(view):
        yield "The seat that played this is out, so you lead if nobody answers it."
    if all(_split_by(view, play) for play in plays):
        yield f"Any play would split a group, such as {_yours(_split_by(view, plays[0]))}."
    else:
        whole = next(play for play in plays if not _split_by(view, play))
        which = "only" if len(plays) == 1 else "weakest" if whole is plays[0] else None
        if which:
            yield f"Passing saves {_named(whole.cards)}, your {which} play here."
        else:
            yield f"Passing saves {_named(whole.cards)}, and any weaker play would split a group."
    if view.rules.passing != "free":
        yield "You sit out until the pile clears."


def _of_play(view: View, move: Move) -> Iterator[str]:
    effects = effects_of(view, move)
    rest = without(view.hand, move.cards)
    if not rest:
        yield _going_out(view, Demote(view.seat) in effects)
        return
    if any(isinstance(effect, Demote) for effect in effects):
        # The round may end here, and then nothing else follows from the play.
        yield from _of_cards(view, move)
        return
    trapped = all(card.rank in view.rules.forbidden_finish for card in rest)
    if trapped:
        yield "It leaves you only cards on which you may not go out."
    if Revolution() in effects:
        yield "It starts a revolution, which reverses the ranks."
    flipped = view.reversed != (Revolution() in effects)
    if win := _sure_win(view, move, effects, flipped):
        yield win
        if len(by_rank(rest)) == 1 and not trapped and not view.rules.extra:
            yield f"Then you can go out with {_yours(rest)}."
    elif Skip() in effects and _answering(view, []):
        yield "It skips the next player."
    elif not view.rules.extra:
        yield from _of_blocking(view, move, effects)
    yield from _of_cards(view, move)
    if not win:
        yield from _of_strength(view, move, rest, flipped)


def _going_out(view: View, demoted: bool) -> str:
    free = [place for place in range(1, len(view.places) + 1) if place not in view.places]
    if demoted:
        return (
            f"It empties your hand, but this finish sends you to {words.ordinal(free[-1])} place."
        )
    return f"It empties your hand, so you go out in {words.ordinal(free[0])} place."


def _sure_win(view: View, move: Move, effects: list[Effect], flipped: bool) -> str | None:
    """Why a play must win the pile, if it must."""
    lead = f"you {'take' if view.pile else 'keep'} the lead"
    if Clear() in effects:
        return "It clears the pile." if view.rules.extra else f"It clears the pile, so {lead}."
    if view.rules.extra:
        return None
    seats = _answering(view, effects)
    if not seats:
        return f"Nobody gets a turn to answer it, so {lead}."
    answers = answers_to(view, move, every_play(tables_for(view.rules), view.unseen), flipped)
    if not answers:
        return f"No {_higher(flipped)} {_set_word(move)} is left against you, so {lead}."
    if min(len(answer.cards) for answer in answers) > max(view.hand_sizes[s] for s in seats):
        return f"Nobody who may answer it holds enough cards, so {lead}."
    return None


def _of_blocking(view: View, move: Move, effects: list[Effect]) -> Iterator[str]:
    size, shortest = len(move.cards), min(view.hand_sizes[s] for s in _answering(view, effects))
    rival = f"A rival is down to {words.counted(shortest, 'card')}"
    if shortest < min(size, FULL_SET):
        yield f"{rival}, too few to answer {words.set_of(size)}."
    elif shortest == size == 1 and move.rank is max(ranks_of(view.hand), key=view.strength):
        yield f"{rival}, and this is your strongest rank."


def _of_cards(view: View, move: Move) -> Iterator[str]:
    """What a play does to the hand."""
    if move.cards[-1] is JOKER and move.cards[0] is not JOKER:
        jokers = move.cards[move.cards.index(JOKER) :]
        yield f"It spends {_named(jokers)} to make {words.set_of(len(move.cards))}."
    elif split := _split_by(view, move):
        yield f"It splits {_yours(split)}."
    elif move.rank is min(ranks_of(view.hand), key=view.strength):
        yield f"It sheds {_yours(move.cards)}, your weakest rank."
    elif view.pile and move is next(m for m in view.legal_moves if not _split_by(view, m)):
        yield "It is your weakest play that splits no group."
    else:
        yield f"It sheds {_yours(move.cards)} and splits no group."


def _of_strength(view: View, move: Move, rest: tuple[Card, ...], flipped: bool) -> Iterator[str]:
    """What is still out above a play, or else what the hand keeps above it."""
    bar = strength(move.cards[0].rank.order, flipped)
    above = {play.cards[0].rank for play in _beating(view, move, flipped)}
    higher = [card for card in view.unseen if card.rank in above]
    best = max(by_rank(rest).values(), key=lambda group: strength(group[0].rank.order, flipped))
    kind = f"{_higher(flipped)} {_set_word(move)}"
    if not above:
        yield f"No {kind} is left against you."
    elif len(move.cards) == 1 and len(higher) <= _FEW:
        verb = "is" if len(higher) == 1 else "are"
        yield f"Only {words.counted(len(higher), kind)} {verb} still unseen."
    elif len(move.cards) > 1 and len(above) <= 2:
        ranks = words.listed([f"{words.rank_word(rank)}s" for rank in sorted(above)], "or")
        yield f"Only {ranks} could make a {kind} against you."
    elif strength(best[0].rank.order, flipped) > bar:
        yield f"You keep {_named(best)} for later."


def _beating(view: View, move: Move, flipped: bool) -> list[Move]:
    """The sets of the same size and a stronger rank that the unseen cards could make."""
    bar = strength(move.cards[0].rank.order, flipped)
    return [
        play
        for play in every_play(tables_for(view.rules), view.unseen, flipped)
        if len(play.cards) == len(move.cards) and strength(play.cards[0].rank.order, flipped) > bar
    ]


def _holders_after(view: View, seat: int) -> list[int]:
    order = [*range(seat + 1, view.rules.players), *range(seat)]
    return [other for other in order if view.hand_sizes[other]]


def _answering(view: View, effects: list[Effect]) -> list[int]:
    seats = [seat for seat in _holders_after(view, view.seat) if seat not in view.sitting_out]
    return seats[1:] if Skip() in effects else seats


def _inherits_lead(view: View) -> bool:
    owner = view.pile_by
    assert owner is not None
    return not view.hand_sizes[owner] and _holders_after(view, owner)[0] == view.seat


def _split_by(view: View, move: Move) -> tuple[Card, ...]:
    """The group of which a play takes only some cards, if there is one."""
    groups = by_rank(view.hand)
    taken = by_rank(move.cards).items()
    return next((groups[rank] for rank, cards in taken if len(cards) < len(groups[rank])), ())


def _named(cards: tuple[Card, ...]) -> str:
    """Such as "a 4 and two kings"."""
    return words.listed([words.of_rank(len(group), rank) for rank, group in by_rank(cards).items()])


def _yours(group: tuple[Card, ...]) -> str:
    """Such as "your 4" or "your two kings"."""
    return f"your {_named(group) if len(group) > 1 else words.rank_word(group[0].rank)}"


def _set_word(move: Move) -> str:
    return "card" if len(move.cards) == 1 else words.set_of(len(move.cards)).removeprefix("a ")


def _higher(flipped: bool) -> str:
    return "stronger" if flipped else "higher"
