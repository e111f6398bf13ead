"""How fast `solve` is, and how large an ending it settles within its default budget.

    python benchmarks/solver.py

An ending is a seeded deal of a few cards to each seat, with seat 0 to lead. The yardstick is a
plain search over `Game`, with a dict of the positions that it has met. Times are of one core.
"""

from collections.abc import Hashable
from functools import partial
from random import Random
from statistics import median
from time import process_time

from president_widget import Game, Move, Rules, solve
from president_widget.rules.rules import whole_deck

# The game, its seats, the cards of each, and the number of endings.
SIZES = [
    ("classic", 4, 4, 20),
    ("classic", 4, 5, 100),
    ("classic", 4, 6, 20),
    ("classic", 3, 7, 20),
    ("classic", 2, 13, 20),
    ("daifugo", 4, 5, 20),
    ("big-two", 4, 5, 20),
]
RACED, SELFISH = 8, 5


def ending(name: str, seats: int, cards: int, seed: int) -> Game:
    rules = Rules.preset(name).replace(players=seats)
    dealt = Random(seed).sample(whole_deck(rules), seats * cards)
    return Game.from_hands([dealt[seat::seats] for seat in range(seats)], rules, turn=0)


def after(game: Game, move: Move) -> Game:
    branch = game.copy()
    branch.play(move)
    return branch


def can_force(game: Game, place: int, known: dict[Hashable, bool]) -> bool:
    if game.places[0] or {*range(1, place + 1)} <= {*game.places}:
        return (game.places[0] or place + 1) <= place
    if (key := (place, game.key)) not in known:
        results = (can_force(after(game, move), place, known) for move in game.legal_moves)
        known[key] = any(results) if game.turn == 0 else all(results)
    return known[key]


def plain_places(game: Game) -> list[int]:
    """The place that each legal move forces."""
    known: dict[Hashable, bool] = {}
    last, starts = len(game.hands), map(partial(after, game), game.legal_moves)
    return [next((p for p in range(1, last) if can_force(s, p, known)), last) for s in starts]


def race() -> None:
    plain = compiled = 0.0
    for seed in range(RACED):
        game, began = ending("classic", 4, 4, seed), process_time()
        places = [each.place for each in solve(game).values()]
        middle = process_time()
        assert places == plain_places(game)
        compiled, plain = compiled + middle - began, plain + process_time() - middle
    print(f"{RACED} classic endings of 4 x 4 cards: {plain / compiled:.0f} times plain search\n")


def row(name: str, seats: int, cards: int, endings: int) -> str:
    times, proofs = [], []
    for seed in range(endings):
        game, began = ending(name, seats, cards, seed), process_time()
        proofs.append(solve(game))
        times.append(process_time() - began)
    in_time = sum(p.place is not None and t < 1 for p, t in zip(proofs, times, strict=True))
    whole = sum(all(each.place for each in proof.values()) for proof in proofs)
    selfish = sum(all(each.selfish for each in proof.values()) for proof in proofs[:SELFISH])
    speed = sum(proof.positions for proof in proofs) / sum(times) / 1e6
    return (
        f"| {name} | {seats} × {cards} | {in_time} of {endings} | {whole} of {endings} "
        f"| {selfish} of {SELFISH} | {1_000 * median(times):.0f} ms | {speed:.1f} million |"
    )


def main() -> None:
    solve(ending("classic", 2, 2, 0), engine="compiled")
    race()
    print("| Game | Seats × cards | `place` within a second | Every move's place ", end="")
    print("| `selfish` | Median time | Positions a second |\n|---|--:|--:|--:|--:|--:|--:|")
    for size in SIZES:
        print(row(*size), flush=True)


if __name__ == "__main__":
    main()
