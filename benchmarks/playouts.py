"""What thinking from a view costs in each game, on the compiled engine and one core.

    python benchmarks/playouts.py

The moments are the first real choices of a second round, so there are exchanges to imagine. It
prints the share of `playouts` that goes into getting ready and dealing, its time over that of
`analyse` for the same samples, and the slowest `analyse` at its default effort.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from time import process_time

from president_widget import Game, Rules, View, analyse, bots, playouts
from president_widget.experiments.simulation.continuations import continuations_of

GAMES = ("classic", "daifugo", "tien-len", "zheng-shangyou", "big-two", "dalmuti")
MOMENTS, SAMPLES = 5, 500


def seconds(function: Callable[..., object], *arguments: object, **options: object) -> float:
    began = process_time()
    function(*arguments, **options)
    return process_time() - began


def choices(name: str) -> Iterator[Game]:
    game = Game(Rules.preset(name), seed=1)
    game.play_out(bots.hard)
    game.next_round()
    while game.turn is not None:
        if game.phase == "play" and len(game.legal_moves) > 1:
            yield game.copy()
        game.step(bots.hard)


def deal(view: View) -> None:
    continuations_of(view, "hard", 0, "compiled")._playouts.samples.take(0, SAMPLES)


def main() -> None:
    analyse(Game(), samples=1, engine="compiled")
    print("| Game | Dealing | `playouts` over `analyse` | Default `analyse` |\n|---|--:|--:|--:|")
    for name in GAMES:
        games = list(islice(choices(name), MOMENTS))
        views = [game.view(game.turn or 0) for game in games]
        dealing = sum(seconds(deal, view) for view in views)
        own = sum(seconds(playouts, view, samples=SAMPLES, seed=0) for view in views)
        whole = sum(seconds(analyse, game, samples=SAMPLES, progress=False) for game in games)
        default = seconds(analyse, max(games, key=lambda g: len(g.legal_moves)), progress=False)
        print(f"| {name} | {dealing / own:.0%} | {own / whole:.2f} | {default:.1f} s |")


if __name__ == "__main__":
    main()
