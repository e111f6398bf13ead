"""How quick and how true `odds` is, and how quick `Game.report`: python -m benchmarks.odds

Four Experts play classic. Halfway through the second round, the seat in turn gives the chance that
each rival holds each unseen rank, and that is compared with what the rival really holds.
"""

from statistics import fmean, median
from time import process_time

from president_widget import Game, odds
from president_widget.game.moves import by_rank

POSITIONS = 40
BANDS = 5
KINDS = (("Round 1", 1, False), ("Round 2", 2, False), ("Weighed", 2, True))


def halfway(seed: int, rounds: int) -> Game:
    game = Game(seed=seed)
    game.play_out("expert")
    for _ in range(rounds - 1):
        game.next_round()
        game.play_out("expert")
    return game.at(-sum(made.round == rounds for made in game.history) // 2)


def forecasts(game: Game, weigh: bool) -> list[tuple[float, bool]]:
    """Each chance that is no certainty by counting, and whether it came true."""
    chances = odds(game.view(game.turn or 0), weigh)
    asked = [(seat, rank) for seat in chances.rivals for rank in by_rank(chances.unseen)]
    found = [(chances.holds(s, rank), rank in by_rank(game.hands[s])) for s, rank in asked]
    return [(chance.value, held) for chance, held in found if chance.low < 1 and chance.high > 0]


def main() -> None:
    for label, rounds, weigh in (
        ("Round 1", 1, False),
        ("Round 2", 2, False),
        ("Weighed", 2, True),
    ):
        pairs, seconds = [], []
        for game in (halfway(seed, rounds) for seed in range(POSITIONS)):
            start = process_time()
            pairs += forecasts(game, weigh)
            seconds.append(process_time() - start)
        brier = fmean((chance - held) ** 2 for chance, held in pairs)
        print(f"{label}: {median(seconds) * 1e3:.0f} ms for all chances, Brier score {brier:.3f}")
        for band in range(BANDS):
            if within := [p for p in pairs if min(int(p[0] * BANDS), BANDS - 1) == band]:
                said, held = map(fmean, zip(*within, strict=True))
                print(f"  said {said:.0%}, held in {held:.0%} of {len(within)}")
    for name in ("classic", "daifugo", "big-two", "zheng-shangyou"):
        real = Game(name, seed=1)
        real.play_out("lowest")
        own, *others = real.deals[0]
        game, seconds = Game.from_hands([own, *map(len, others)], name, seed=1), []
        for _, seat, move in real.history:
            start = process_time()
            game.report(move, seat)
            seconds.append(process_time() - start)
        print(f"Reports in {name}: {fmean(seconds) * 1e3:.0f} ms, at most {max(seconds) * 1e3:.0f}")


if __name__ == "__main__":
    main()
