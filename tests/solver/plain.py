"""Plain search over the public `Game`, with no table and no shortcut, and endings to try it on."""

from random import Random
from typing import NamedTuple

from benchmarks.mixes import random_rules
from president_widget import Game, bots
from president_widget.rules.rules import whole_deck


class Truth(NamedTuple):
    """By seat, what it can force. `endings` are the places that selfish play can come to."""

    places: tuple
    points: tuple
    endings: frozenset
    after: dict


class TooBushy(Exception):
    pass


def after(game, move):
    branch = game.copy()
    branch.play(move)
    return branch


def truth_of(game, most=400, seen=None):
    """Adds each position to `seen`, and gives up after `most`."""
    seen = [] if seen is None else seen
    if len(seen) + len(game.legal_moves) > most:
        raise TooBushy
    if game.turn is None:
        truth = Truth(game.places, game.standings[-1].points, frozenset([game.places]), {})
    else:
        turn, seats = game.turn, range(len(game.hands))
        found = {move: truth_of(after(game, move), most, seen) for move in game.legal_moves}
        each = found.values()
        places = [(min if s == turn else max)(t.places[s] for t in each) for s in seats]
        points = [(max if s == turn else min)(t.points[s] for t in each) for s in seats]
        # An ending comes about if no other move is better for the mover however ties are broken.
        endings = frozenset(
            ending
            for one in each
            for ending in one.endings
            if all(any(e[turn] >= ending[turn] for e in other.endings) for other in each)
        )
        truth = Truth(tuple(places), tuple(points), endings, found)
    seen.append((game, truth))
    return truth


def short_round(seed, rules=None):
    """A round of a few cards under random rules, half of the time from before its exchange."""
    rng = Random(seed)
    rules = rules or random_rules(rng)
    deck = list(whole_deck(rules))
    ranks = rng.sample(sorted({card.rank for card in deck}), 4)
    # Few ranks, so that there are pairs, equal ranks and sets to complete.
    deck.sort(key=lambda card: (card.rank not in (*ranks, "JK"), rng.random()))
    seats = range(rules.players)
    sizes = [rng.randint(1, 4 if rules.players < 5 else 2) for _ in seats]
    hands = [[deck.pop(0) for _ in range(size)] for size in sizes]
    previous = rng.sample(seats, len(seats)) if rng.random() < 0.5 else None
    return Game.from_hands(hands, rules, previous=previous, seed=seed)


def searchable(game, most=400):
    """The earliest moment of a random way through the round that plain search can finish."""
    moments = []
    while game.turn is not None:
        moments.append(game.copy())
        game.step(bots.random)
    found = []
    for moment in reversed(moments):
        try:
            seen = []
            truth_of(moment, most, seen)
            found = seen
        except TooBushy:
            break
    return found
