"""What each legal move is worth."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from reprlib import repr as brief
from typing import TYPE_CHECKING

from ... import checks, words
from ...engine.game import Game, as_seed
from ...engine.moves import Move, MoveLike, pick, ranks_of
from ...words import name_of
from ..engines import Seats, affordable
from ..errors import UnknownName
from ..estimates import Estimate, Moments, moments_of
from ..extras import need
from ..reports import Grid, Report, Reported, about_intervals, column, quantity
from ..running import run
from ..simulation.figures import ByTitle, titles_of
from ..simulation.plans import Continuations, as_match, continuations
from ..simulation.sums import tiers_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

MAX_SAMPLES = 1_000_000
SHOWN_MOVES = 20
_DEFAULT_WORK = 2_000_000


@dataclass(frozen=True)
class Outcome:
    """What follows from one `move`, for the seat that makes it.

    `points` are expected for this round, `titles` gives the chance of each title, and `first`
    that of President. `cost` is the best move's points minus these, paired by deal.
    """

    move: Move
    points: Estimate
    first: Estimate
    titles: dict[str, Estimate]
    cost: Estimate


class Analysis(Reported, Mapping[Move, Outcome]):
    """An `Outcome` for each legal move, looked up by whatever `Game.play` takes: `analysis["7 7"]`.

    `ranked` lists them best first, and `best` is the first one's move. `samples` is the number of
    deals, `engine` the engine used, and `interrupted` whether the run was stopped early.
    """

    def __init__(self, plan: Continuations, places: bytes, asked: int) -> None:
        view, rules = plan.dealer.view, plan.rules
        moves, tier_of, titles = view.legal_moves, [0, *tiers_of(rules)], titles_of(rules)
        self.samples: int = len(places) // len(moves)
        self.engine: str = plan.engine
        self.interrupted: bool = self.samples < asked
        points = points_by_move(plan, places, len(moves))
        best = max(points, key=sum)
        outcomes = []
        for index, move in enumerate(moves):
            tiers = [tier_of[place] for place in places[index :: len(moves)]]
            shares = {
                title: Moments(self.samples, tiers.count(tier), tiers.count(tier)).share()
                for tier, title in titles.items()
            }
            mean = moments_of(points[index]).mean(min(rules.points), max(rules.points))
            cost = moments_of([a - b for a, b in zip(best, points[index], strict=True)]).mean()
            outcomes.append(Outcome(move, mean, shares[titles[0]], ByTitle(shares), cost))
        self.ranked: tuple[Outcome, ...] = tuple(sorted(outcomes, key=lambda o: -o.points.value))
        self.best: Move = self.ranked[0].move
        self._plan, self._view = plan, view
        self._outcomes = {ranks_of(outcome.move.cards): outcome for outcome in outcomes}

    def __getitem__(self, move: MoveLike) -> Outcome:
        if move not in self._view.legal_moves:
            raise UnknownName(f"{brief(move)} is not a legal move here.")
        return self._outcomes[ranks_of(pick(self._view.hand, move))]

    def __iter__(self) -> Iterator[Move]:
        return iter(self._view.legal_moves)

    def __len__(self) -> int:
        return len(self._outcomes)

    def to_pandas(self) -> DataFrame:
        """A row per move, best first: points, cost and each title, with their _low and _high.

        A title that is the name of another column gets " (title)" added.
        """
        need("pandas", "to_pandas()")
        from pandas import DataFrame, Index

        rows = [[o.points, o.cost, *o.titles.values()] for o in self.ranked]
        columns: list[str] = []
        for name in ["points", "cost", *self.ranked[0].titles]:
            while {"move", *columns} & {*_with_bounds(name)}:
                name += " (title)"
            columns += _with_bounds(name)
        return DataFrame(
            [[number for e in row for number in (e.value, e.low, e.high)] for row in rows],
            Index([str(outcome.move) for outcome in self.ranked], name="move"),
            columns,
        )

    def plot(self) -> Figure:
        """The best moves' points and titles, as a matplotlib figure."""
        need("matplotlib", "plot()")
        from ..plots import plot_moves

        shown = self.ranked[:SHOWN_MOVES]
        return plot_moves(
            [label(o.move) for o in shown], [o.points for o in shown], [o.titles for o in shown]
        )

    def _report(self) -> Report:
        view, shown = self._view, self.ranked[:SHOWN_MOVES]
        titles = list(shown[0].titles)
        shares = column([o.titles[title] for title in titles for o in shown], "%")
        columns = [
            [label(outcome.move) for outcome in shown],
            column([outcome.points for outcome in shown], "+"),
            ["", *column([outcome.cost for outcome in shown], mark_clear=True)[1:]],
            *(shares[start : start + len(shown)] for start in range(0, len(shares), len(shown))),
        ]
        task = f"answer {words.symbols(view.pile)}" if view.pile else "lead"
        task = "give back" if view.phase == "exchange" else task
        caption = f"The best {len(shown)} of {len(self):,} moves" if len(shown) < len(self) else ""
        stopped = "Interrupted. " if self.interrupted else ""
        return Report(
            f"{stopped}Seat {view.seat} to {task}, holding {words.symbols(view.hand)}",
            [Grid(caption, ["Move", "Points", "Cost", *titles], list(zip(*columns, strict=True)))],
            f"{method_of(self)} Cost is the gap to the top move on the same deals. "
            f"{about_intervals(self.samples, 'sample', star='a cost')}",
        )


def analyse(
    game: Game,
    seats: Seats = "hard",
    *,
    samples: int | None = None,
    seed: int | None = 0,
    engine: str = "auto",
    jobs: int | None = None,
    open_hands: bool = False,
    progress: bool = True,
) -> Analysis:
    """The expected points and the chance of each title, for each legal move of the seat in turn.

    Each sample deals again the cards that this seat cannot see, unless `open_hands` is true. On
    that deal every move is made once, and `seats` play the round to its end. Without `samples`,
    it takes what the engine does in a few seconds. The rest is as in `simulate`.
    """
    plan = continuations(as_match(game), seats, as_seed(seed), engine, open_hands)
    moves = plan.dealer.view.legal_moves
    if samples is None:
        samples = affordable(plan.work_of_sample(len(moves)), _DEFAULT_WORK, 2_000)
    samples = checks.whole("samples", samples, 1, MAX_SAMPLES)
    places = run(partial(plan.try_moves, moves), [plan], samples, "samples", jobs, progress)
    return Analysis(plan, places, samples)


def _with_bounds(name: str) -> list[str]:
    return [name, f"{name}_low", f"{name}_high"]


def points_by_move(plan: Continuations, places: bytes, moves: int) -> list[list[int]]:
    worth = [0, *(plan.rules.points[tier] for tier in tiers_of(plan.rules))]
    return [[worth[place] for place in places[index::moves]] for index in range(moves)]


def label(move: Move) -> str:
    """A move by its ranks, since suits never matter."""
    return " ".join(ranks_of(move.cards)) or "pass"


def method_of(analysis: Analysis) -> str:
    return method(analysis._plan, f"Each move was played out {quantity(analysis.samples, 'time')}")


def method(plan: Continuations, opening: str) -> str:
    names = words.listed(list(dict.fromkeys(map(name_of, plan.bots))))
    cards = "with open hands" if plan.dealer.open_hands else "with the unseen cards dealt anew"
    return f"{opening} by {names} bots, {cards}."
