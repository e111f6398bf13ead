"""Estimate how long playouts take, in about microseconds.

Default efforts are counted in these units and never timed, so a seed gives the same figures on
every machine. They go by whether the rules and the bots are built in, which only the compiled
engine plays quickly, and never by the engine in use: that must not change a result.
"""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple

from ..game.moves.listing import every_play
from ..game.openings import deal
from ..game.position import Cards
from ..rules.rules import Rules, derived, tables_for
from ..rules.tables import whens_of
from ..words import name_of
from .engines import Bots, is_built_in


class _Costs(NamedTuple):
    decision: dict[str | None, float]  # Among plain sets, by bot.
    rule: float
    deal: float
    # Where plays have to be listed one by one: of a list, and of each play that a hand holds.
    listing: float
    play: float


_BUILT_IN = _Costs({"random": 0.05, "lowest": 0.05, "expert": 3, None: 0.6}, 0, 40, 0.3, 0.05)
_OWN_CODE = _Costs(
    {"random": 35, "lowest": 28, "expert": 400, "master": 80_000, None: 160}, 15, 170, 60, 10
)
# About how many times as long the Python engine takes over what is built in.
_SLOWNESS = 300


def slowness(engine: str, rules: Rules, bots: Bots) -> int:
    """The factor on that work for this engine. Only the default number of matches goes by it."""
    return _SLOWNESS if engine == "python" and is_built_in(rules, bots) else 1


def work_of_round(rules: Rules, bots: Bots) -> float:
    deals = derived(rules, _some_deals)
    return fsum(work_of_playout(rules, bots, hands) for hands in deals) / len(deals)


def work_of_playout(rules: Rules, bots: Bots, hands: Sequence[Cards]) -> float:
    """The work of playing a round out from these hands."""
    tables, cards = tables_for(rules), sum(map(len, hands))
    costs = _BUILT_IN if is_built_in(rules, bots) else _OWN_CODE
    hooks = costs.rule * (len(whens_of(rules)) + len(rules.extra))
    decisions = 2 + cards * (0.6 + 0.2 * rules.players)
    # Larger hands, and wild jokers, give each decision more moves to weigh.
    breadth = (0.5 + 0.07 * cards / rules.players) * (1.5 if rules.wild_jokers else 1)
    thinking = fsum(costs.decision.get(name_of(bot), costs.decision[None]) for bot in bots)
    decision = breadth * (thinking / len(bots) + hooks)
    if tables.is_intricate:
        plays = sum(len(every_play(tables, hand)) for hand in hands) / len(hands)
        # A hand with very many plays is soon rid of most of them.
        decision += costs.listing + costs.play * sqrt(plays * sqrt(plays))
    return decisions * decision


def work_of_deal(is_built_in: bool, unseen: int) -> float:
    return (_BUILT_IN if is_built_in else _OWN_CODE).deal + unseen


def work_of_replay(rules: Rules, moves: int) -> float:
    """The work of making so many moves again on another deal."""
    return moves * (40 + (3 * _OWN_CODE.listing if tables_for(rules).is_intricate else 0))


def affordable(work: float, budget: float, most: int) -> int:
    """How many items of this much work fit a budget, as a round number of at least 2."""
    digits = str(max(2, min(int(budget / work), most)))
    return int(digits[0].ljust(len(digits), "0"))


def _some_deals(rules: Rules) -> list[tuple[Cards, ...]]:
    return [deal(rules, seed, 1)[0] for seed in range(4 if tables_for(rules).is_intricate else 1)]
