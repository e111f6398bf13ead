"""What each legal move is worth."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ... import checks, words
from ...core.plays.play import MAX_MOVES
from ...game.game import Game, as_seed
from ...game.move_names import label, listed_move, task_of
from ...game.moves import Move, MoveLike
from ...rules.rules import tables_for
from ...words import name_of
from ..engines import Seats
from ..estimates import Estimate, Moments, moments_of
from ..extras import need
from ..reports import (
    Cell,
    EstimateCell,
    Grid,
    Report,
    Reported,
    about_intervals,
    about_repeats,
    column,
    quantity,
)
from ..running import run
from ..scoring import point_limits, tiers_of, titles_of
from ..simulation.continuations import Continuations, Tries, as_match, continuations
from ..simulation.figures import ByTitle
from ..work import affordable
from .defence import Defence
from .shortlists import shortlist

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

MAX_SAMPLES = 1_000_000
SHOWN_MOVES = 20
_DEFAULT_WORK = 2_000_000
# Where there is no time for every move, a shortlist is cut to leave this many deals for each.
_SHORTLIST_SAMPLES, _SHORTLIST_SAMPLES_OF_OWN_CODE = 300, 20
_SHORTEST_LIST = 4


@dataclass(frozen=True)
class Outcome:
    """What follows from one `move`, for the seat that makes it.

    `points` are expected for this round, `titles` gives the chance of each title, and `first`
    that of first place. `cost` is the best move's points minus these, paired by deal.
    These are what the bots make of it. `sure` is the points that it is proved to get against the
    best defence, or None unless the deal is known and small enough to search.
    """

    move: Move
    points: Estimate
    first: Estimate
    titles: dict[str, Estimate]
    cost: Estimate
    sure: int | None = None


class Analysis(Reported, Mapping[Move, Outcome]):
    """An `Outcome` for each legal move, looked up by whatever `Game.play` takes: `analysis["7 7"]`.

    `ranked` lists them best first, and `best` is the first one's move. `samples` is the number of
    deals, `engine` the engine used, and `interrupted` whether the run was stopped early.
    If there were too many moves for the default effort, `ranked` is a shortlist, and any other
    move is played out when it is looked up. Where every sample would be the same game, there are
    no intervals, and moves rank first by what they are `sure` of.
    """

    def __init__(
        self, plan: Continuations, moves: Sequence[Move], tries: Tries, asked: int
    ) -> None:
        self.samples: int = len(tries.places) // len(moves)
        self.engine: str = plan.engine
        self.interrupted: bool = self.samples < asked
        self._plan, self._view = plan, plan.view
        self._deals, self._defence = plan.repeated_deals(self.samples), Defence(plan)
        self._sure = self._defence.proved(moves)
        points = dict(zip(moves, tries.points_by_move(len(moves)), strict=True))
        self._is_one_game = (self._deals == 1 or self.samples == 1 == len(plan.few_deals)) and all(
            len(set(row)) == 1 for row in points.values()
        )
        # A proof counts for more than one game does.
        proofs = self._sure if self._is_one_game else {}
        order = sorted(moves, key=lambda move: (-proofs.get(move, 0), -sum(points[move])))
        self.best: Move = order[0]
        self._best_points = points[self.best]
        self._best_cases = self._cases(self.best, self._best_points)
        places = {move: tries.places[index :: len(moves)] for index, move in enumerate(moves)}
        self._outcomes = {move: self._outcome(move, places[move], points[move]) for move in order}
        self.ranked: tuple[Outcome, ...] = tuple(self._outcomes.values())

    def __getitem__(self, move: MoveLike) -> Outcome:
        listed = listed_move(self._view, move)
        if listed not in self._outcomes:
            tries = self._plan.try_moves([listed], 0, self.samples)
            self._sure |= self._defence.proved([listed]) if self._sure else {}
            self._outcomes[listed] = self._outcome(listed, tries.places, tries.points)
        return self._outcomes[listed]

    def __contains__(self, move: object) -> bool:
        return move in self._view.legal_moves

    def __iter__(self) -> Iterator[Move]:
        return iter(self._view.legal_moves)

    def __len__(self) -> int:
        return len(self._view.legal_moves)

    def _outcome(self, move: Move, places: list[int], points: list[int]) -> Outcome:
        rules, tier_of = self._plan.rules, [0, *tiers_of(self._plan.rules)]
        tiers, cases = [tier_of[place] for place in places], self._cases(move, points)
        shares = {
            title: Moments(self.samples, tiers.count(tier), tiers.count(tier)).share(cases)
            for tier, title in titles_of(rules).items()
        }
        least, most = point_limits(rules)
        mean = moments_of(points).mean(least, most, cases)
        gaps = moments_of([a - b for a, b in zip(self._best_points, points, strict=True)])
        cost = gaps.mean(least - most, most - least, min(cases, self._best_cases))
        if move == self.best:
            cost = Estimate(0.0, 0.0, 0.0)
        first = next(iter(shares.values()))
        return Outcome(move, mean, first, ByTitle(shares), cost, self._sure.get(move))

    def _cases(self, move: Move, points: list[int]) -> int:
        """What a result that never varied rests on: a few deals, unless a search bears it out."""
        if not self._deals or len(set(points)) > 1:
            return self.samples
        is_borne_out = self._deals > 1 and set(self._defence.points(move) or ()) == set(points)
        return self.samples if is_borne_out else self._deals

    def to_pandas(self) -> DataFrame:
        """A row per move, best first: points, cost and each title, with their _low and _high.

        Where it is proved, `sure` comes first.
        A title that is the name of another column gets " (title)" added.
        """
        need("pandas", "to_pandas()")
        from pandas import DataFrame, Index

        rows = [[o.points, o.cost, *o.titles.values()] for o in self.ranked]
        columns = ["sure"] if self._sure else []
        for name in ["points", "cost", *self.ranked[0].titles]:
            while {"move", *columns} & {*_with_bounds(name)}:
                name += " (title)"
            columns += _with_bounds(name)
        sure = [[outcome.sure] if self._sure else [] for outcome in self.ranked]
        return DataFrame(
            [
                [*start, *(number for e in row for number in (e.value, e.low, e.high))]
                for start, row in zip(sure, rows, strict=True)
            ],
            Index([str(outcome.move) for outcome in self.ranked], name="move"),
            columns,
        )

    def plot(self) -> Figure:
        """The best moves' points and titles, as a matplotlib figure."""
        need("matplotlib", "plot()")
        from ..plots import plot_moves

        shown = self.ranked[:SHOWN_MOVES]
        labels = [label(self._view, outcome.move) for outcome in shown]
        return plot_moves(labels, shown)

    def _report(self) -> Report:
        view, shown = self._view, self.ranked[:SHOWN_MOVES]
        columns: list[tuple[str, Sequence[Cell]]] = [("Move", [label(view, o.move) for o in shown])]
        if self._sure:
            columns.append(("Sure of", [EstimateCell(f"{o.sure:+}", "") for o in shown]))
        columns += _of_one_game(shown) if self._is_one_game else _of_many_games(shown)
        caption = (
            f"The best {len(shown)} of {len(self.ranked):,} moves"
            if len(shown) < len(self.ranked)
            else ""
        )
        headings, cells = zip(*columns, strict=True)
        note = method_of(self)
        if not self._is_one_game:
            note += " Cost is the gap to the top move on the same deals. "
            note += about_intervals(self.samples, "sample", star="a cost")
        stopped = "Interrupted. " if self.interrupted else ""
        return Report(
            f"{stopped}Seat {view.seat} to {task_of(view)}, holding {words.symbols(view.hand)}",
            [Grid(caption, headings, list(zip(*cells, strict=True)))],
            note,
        )


def _of_one_game(shown: Sequence[Outcome]) -> list[tuple[str, Sequence[Cell]]]:
    titles = [next(title for title, share in o.titles.items() if share.value) for o in shown]
    points = [EstimateCell(f"{outcome.points.value:+.0f}", "") for outcome in shown]
    return [("In one game", points), ("Title in that game", titles)]


def _of_many_games(shown: Sequence[Outcome]) -> list[tuple[str, Sequence[Cell]]]:
    titles, rows = list(shown[0].titles), len(shown)
    shares = column([o.titles[title] for title in titles for o in shown], "%")
    return [
        ("Points", column([outcome.points for outcome in shown], "+")),
        ("Cost", ["", *column([outcome.cost for outcome in shown[1:]], mark_clear=True)]),
        *((title, shares[n * rows : (n + 1) * rows]) for n, title in enumerate(titles)),
    ]


def analyse(
    game: Game,
    seats: Seats = "hard",
    *,
    samples: int | None = None,
    seed: int | None = 0,
    engine: str = "auto",
    jobs: int | None = None,
    seat: int | None = None,
    open_hands: bool = False,
    progress: bool = True,
) -> Analysis:
    """The expected points and the chance of each title, for each legal move of the seat in turn.

    Each sample deals again the cards that this seat cannot see, unless `open_hands` is true.
    Another `seat` keeps its hand as well. On that deal every move is made once, and `seats` play
    the round to its end. Without `samples`, it takes what the compiled engine does in a few
    seconds, if need be for a shortlist of the moves. The rest is as in `simulate`.

    If the deal is known and few cards are left, it also searches the best defence to each move.
    """
    plan = continuations(as_match(game), seats, as_seed(seed), engine, open_hands, [None, seat])
    legal = plan.view.legal_moves
    moves = _affordable_moves(plan) if samples is None or len(legal) > MAX_MOVES else list(legal)
    if samples is None:
        samples = affordable(plan.work_of_sample(len(moves)), _DEFAULT_WORK, 2_000)
        if plan.is_known and plan.few_deals and plan.is_built_in:
            samples = 1
    samples = checks.whole("samples", samples, 1, MAX_SAMPLES)
    tries = run(partial(plan.try_moves, moves), [plan], samples, "samples", jobs, progress)
    return Analysis(plan, moves, tries, samples)


def _affordable_moves(plan: Continuations) -> list[Move]:
    """Plain sets are all played out, on few deals if need be, unless even two are too much."""
    legal = plan.view.legal_moves
    if not tables_for(plan.rules).is_intricate and plan.work_of_sample(len(legal)) < _DEFAULT_WORK:
        return list(legal)
    playout = plan.work_of_sample(1) - plan.work_of_sample(0)
    samples = _SHORTLIST_SAMPLES if plan.is_built_in else _SHORTLIST_SAMPLES_OF_OWN_CODE
    room = int(_DEFAULT_WORK / samples / playout)
    return shortlist(plan.view, max(room, _SHORTEST_LIST))


def _with_bounds(name: str) -> list[str]:
    return [name, f"{name}_low", f"{name}_high"]


def method_of(analysis: Analysis) -> str:
    tried, legal = len(analysis.ranked), len(analysis)
    each = "Each move" if tried == legal else f"Each of {tried} moves, picked from {legal:,},"
    if analysis._is_one_game:
        played = method(analysis._plan, f"{each} was played out in one game")
        doubt = "One game gives no interval, and other play may end it otherwise."
    else:
        played = method(
            analysis._plan, f"{each} was played out {quantity(analysis.samples, 'time')}"
        )
        doubt = about_repeats(analysis._deals)
    proof = "“Sure of” is proved: the points of best play against the best defence."
    return " ".join(filter(None, [proof if analysis._sure else "", played, doubt]))


def method(plan: Continuations, opening: str) -> str:
    names = words.listed(list(dict.fromkeys(map(name_of, plan.bots))))
    unseen = "on the only possible deal" if plan.is_known else "with the unseen cards dealt anew"
    cards = unseen if plan.dealer else "with open hands"
    return f"{opening} by {names} bots, {cards}."
