"""How often the intervals of `compare` hold the truth, and how often chance alone gives a star.

The variants differ only in which card leads first, so their games differ and their means do not.

    python -m benchmarks.intervals
"""

from collections import Counter

from president_widget import Game, Rules, compare, simulate
from president_widget.experiments import Estimate
from president_widget.experiments.simulation.figures import Figures

# The four threes are alike, and the deal starts at a random seat.
VARIANTS: dict[str, Rules | str | Game] = {f"3{s}": Rules(first_lead=f"3{s}") for s in "CDHS"}
MEASURES = {
    "a count": lambda game: max(game.scores) - min(game.scores),
    "a share": lambda game: len(game.winners) > 1,
    "a rare count": lambda game: 3 * (min(game.scores) == -10 and max(game.scores) == 10),
}
SIZES = {20: 1_000, 200: 500}  # The runs, by the number of matches in each.


def values(figures: Figures) -> dict[str, Estimate]:
    return {
        "Beggar stays Beggar": figures.transitions["Beggar"]["Beggar"],
        "Points after Beggar": figures.points_after["Beggar"],
        **figures.measures,
    }


def main() -> None:
    whole = simulate(seats="lowest", measure=MEASURES, matches=200_000, seed=0, progress=False)
    truth = {name: estimate.value for name, estimate in values(whole).items()}
    for matches, runs in SIZES.items():
        held, stars = Counter[tuple[str, str]](), 0
        for seed in range(1, runs + 1):
            both = compare(
                VARIANTS, "lowest", measure=MEASURES, matches=matches, seed=seed, progress=False
            )
            for name, estimate in values(both["3C"]).items():
                held[name, "figure"] += truth[name] in estimate
            for name, estimate in values(both.difference("3D", "3C")).items():
                held[name, "difference"] += 0 in estimate
            stars += repr(both).count("none is clear") < len(VARIANTS) - 1
        print(f"{runs:,} runs of {matches} matches: {stars / runs:.1%} of the tables had a star")
        for name, mean in truth.items():
            figure, difference = (held[name, kind] / runs for kind in ("figure", "difference"))
            print(f"  {name:20} {mean:7.3f}  held {figure:.1%}, its difference {difference:.1%}")


if __name__ == "__main__":
    main()
