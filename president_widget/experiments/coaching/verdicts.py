"""Judge one decision by what its seat could know.

The best of many noisy figures looks better than it is. So a rival for the move that was made is
picked first, and fresh deals alone decide whether that rival is better. Where the deal is known,
playouts would repeat one game, so only a search of the best defence decides.
"""

from dataclasses import dataclass
from math import ceil, sqrt
from typing import Literal, NamedTuple

from ...game.display import Hand
from ...game.move_names import action_of, as_listed
from ...game.moves import Move
from ...render.reports import quantity
from ...rules.rules import tables_for
from ..estimates import Estimate, Moments, moments_of, plus_or_minus
from ..scoring import stake_of
from ..simulation.continuations import Continuations
from .defence import Defence
from .shortlists import shortlist

# A test looks at its deals this often, and ends once the answer is clear. Each look is two-sided
# at this confidence, so that over all of them a move that is just as good as its rival is called
# a mistake less than 1 time in 100.
LOOKS, CONFIDENCE = 8, 0.996
# A cost below this share of the range of points is not worth a player's attention, however sure.
TRIFLE = 0.025
# With too few deals, Student's interval is not to be trusted on a handful of possible scores.
FEWEST_DEALS, MOST_DEALS = 12, 1_000
# The share of the work that may go into picking the rival. With fewer deals to a stage than this,
# playouts pick a worse one than Expert does.
_SEARCH_SHARE, _SEARCH_DEALS = 0.3, 30
# The most moves that are searched, where plays are plain sets and where they are not.
_SEARCHED = (200, 24)

Grade = Literal["mistake", "fine", "as Expert", "not judged"]


@dataclass(frozen=True)
class Verdict:
    """One decision of a review, made with this `hand` on this `pile`, and a `text` that sums it up.

    `at` is its index in `game.history`, so `game.at(verdict.at)` is the moment just before it.
    `better` is a move that beats `played` beyond the noise, or None. `cost` is the points that it
    would have gained on average, give or take `margin` (95%); without a better move, both are 0.
    A cost with no margin is proved: the deal was known, and both moves met the best defence.
    `samples` is the number of deals on which `played` was tested, which may be none.
    `grade` is "mistake" or "fine" after a test. Without one it is "as Expert" for the move that
    Expert would make, and otherwise "not judged".
    """

    at: int
    hand: Hand
    pile: Hand
    played: Move
    better: Move | None
    cost: float
    margin: float
    samples: int
    text: str
    grade: Grade


class Finding(NamedTuple):
    """What a rival gains, if that is clear, and on how many deals it was tested."""

    gain: Estimate | None
    samples: int


_UNTESTED = Finding(None, 0)


class MoveTest:
    """The playouts that judge one move. They take at most `budget` of work, and count it."""

    def __init__(self, plan: Continuations, played: Move, budget: float) -> None:
        self._plan, self._played, self._budget = plan, played, budget
        self._trifle = TRIFLE * stake_of(plan.rules)
        self._listed = as_listed(plan.view, played)
        self._dealt = 0
        self._defence, self._can_test = Defence(plan), len(plan.few_deals) != 1
        self._sure: dict[Move, int] = {}
        self.spent = 0.0

    def verdict(self, advice: Move | None) -> Verdict:
        """`advice` is Expert's move, if that differs: the rival, unless a better one is found."""
        view = self._plan.view
        rival = self._proved_best(advice) or (self._can_test and self._search()) or advice
        finding = self.against(rival) if rival else _UNTESTED
        better, gain, samples = rival if finding.gain else None, finding.gain, finding.samples
        grade: Grade
        if better and gain:
            grade, text = "mistake", f"It was better to {action_of(view, better)}: {_by(gain)}."
        elif self._sure:
            grade, text = "fine", "No move was sure of clearly more against the best defence."
        elif samples:
            grade, text = "fine", "No clearly better move was found."
        elif advice:
            grade, text = "not judged", "There was too much left to play to judge this quickly."
            if not self._can_test:
                text += f" Expert would {action_of(view, advice)}."
        else:
            grade, text = "as Expert", "Expert would have done the same. It was not tested."
        return Verdict(
            at=self._plan.origin.decisions,
            hand=view.hand,
            pile=Hand(view.pile),
            played=self._played,
            better=better,
            cost=gain.value if gain else 0.0,
            margin=gain.margin if gain else 0.0,
            samples=samples,
            text=f"You chose to {action_of(view, self._played)}. {text}",
            grade=grade,
        )

    def against(self, rival: Move) -> Finding:
        """Whether another of the listed moves is clearly better."""
        if sure := self._sure or self._defence.proved([rival, self._listed]):
            gap = float(sure[rival] - sure[self._listed])
            return Finding(Estimate(gap, gap, gap) if gap > self._trifle else None, 1)
        lead = self._test(rival) if self._can_test else None
        if not lead or not self._is_clear(lead):
            return Finding(None, lead.size if lead else 0)
        # On a few deals the bots repeat a few games, in which their own slips may decide.
        deals = len(self._plan.few_deals)
        theirs, ours = map(self._defence.points, (rival, self._listed))
        support = sum(theirs) - sum(ours) if theirs and ours else 0
        if support > 0:
            return Finding(lead.mean(), lead.size)
        if 0 < deals < FEWEST_DEALS or support < 0:
            return Finding(None, lead.size) if theirs and ours else _UNTESTED
        return Finding(lead.mean(cases=deals), lead.size)

    def _proved_best(self, advice: Move | None) -> Move | None:
        """Where the deal is known and can be searched. Of equal moves, Expert's."""
        self._sure = self._defence.proved(self._plan.view.legal_moves)
        return max(self._sure, key=lambda move: (self._sure[move], move == advice), default=None)

    def _search(self) -> Move | None:
        """Try all other moves on the same deals, and drop the worse half again and again."""
        plan = self._plan
        moves = shortlist(plan.view, _SEARCHED[tables_for(plan.rules).is_intricate])
        moves = [move for move in moves if move != self._listed]
        stages, totals = (len(moves) - 1).bit_length(), dict.fromkeys(moves, 0)
        while len(moves) > 1:
            deals = int(_SEARCH_SHARE * self._budget / stages / plan.work_of_sample(len(moves)))
            if deals < _SEARCH_DEALS:
                return None
            points = self._play(moves, min(deals, MOST_DEALS // stages))
            for move, row in zip(moves, points, strict=True):
                totals[move] += sum(row)
            moves = sorted(moves, key=lambda move: -totals[move])[: ceil(len(moves) / 2)]
        return moves[0]

    def _test(self, rival: Move) -> Moments | None:
        """What the rival gains on the move that was played, if the work left allows a test."""
        most = min(int((self._budget - self.spent) / self._plan.work_of_sample(2)), MOST_DEALS)
        if most < FEWEST_DEALS:
            return None
        step = max(FEWEST_DEALS, ceil(most / LOOKS))
        gains: list[int] = []
        for done in range(0, most, step):
            rivals, own = self._play([rival, self._listed], min(step, most - done))
            gains += [a - b for a, b in zip(rivals, own, strict=True)]
            lead = moments_of(gains)
            least_provable = max(lead.margin(CONFIDENCE) * sqrt(lead.size / most), self._trifle)
            if self._is_clear(lead) or lead.value + lead.error <= least_provable:
                break
        return lead

    def _is_clear(self, lead: Moments) -> bool:
        return lead.value > max(lead.margin(CONFIDENCE), self._trifle)

    def _play(self, moves: list[Move], deals: int) -> list[list[int]]:
        """Each move's points on deals that have not been used before."""
        tries = self._plan.try_moves(moves, self._dealt, deals)
        self._dealt += deals
        self.spent += deals * self._plan.work_of_sample(len(moves))
        return tries.points_by_move(len(moves))


def clear_gain(plan: Continuations, move: Move, rival: Move, work: float) -> Estimate | None:
    """What a rival gains on a move, if a review would call that a mistake. It always tests."""
    least = 2 * FEWEST_DEALS * plan.work_of_sample(2)
    return MoveTest(plan, move, max(work, least)).against(rival).gain


def _by(gain: Estimate) -> str:
    if gain.margin:
        return f"by {gain.value:.2f} {plus_or_minus(gain.margin, 2)} points on average"
    return f"against the best defence, it is sure of {quantity(int(gain.value), 'point')} more"
