"""What work costs, in about microseconds.

Default efforts are counted in these units and never timed, so a seed gives the same figures on
every machine.
"""

from collections.abc import Sequence

from ..engine.moves.listing import every_play
from ..engine.openings import deal
from ..engine.position import Cards
from ..games.rules import Rules, derived, tables_for
from ..games.tables import whens_of
from ..words import name_of
from .engines import Bots

# Of one decision among plain sets.
_WORK: dict[str, dict[str | None, float]] = {
    "python": {"random": 35, "lowest": 28, "expert": 400, "master": 80_000, None: 160},
    "compiled": {"random": 0.05, "lowest": 0.05, "expert": 3, None: 0.6},
}
_WORK_OF_RULE = 15
_WORK_OF_DEAL = {"python": 170, "compiled": 40}
# Where plays have to be listed one by one: of a list, and of each play that a hand holds.
_WORK_OF_LIST = {"python": 60, "compiled": 0.3}
_WORK_OF_PLAY = {"python": 10, "compiled": 0.05}


def work_of_round(engine: str, rules: Rules, bots: Bots) -> float:
    deals = derived(rules, _some_deals)
    return sum(work_of_playout(engine, rules, bots, hands) for hands in deals) / len(deals)


def work_of_playout(engine: str, rules: Rules, bots: Bots, hands: Sequence[Cards]) -> float:
    """The work of playing a round out from these hands."""
    tables, cards = tables_for(rules), sum(map(len, hands))
    hooks = _WORK_OF_RULE * (len(whens_of(rules)) + len(rules.extra)) if engine == "python" else 0
    decisions = 2 + cards * (0.6 + 0.2 * rules.players)
    # Larger hands, and wild jokers, give each decision more moves to weigh.
    breadth = (0.5 + 0.07 * cards / rules.players) * (1.5 if rules.wild_jokers else 1)
    work = _WORK[engine]
    decision = breadth * (sum(work.get(name_of(b), work[None]) for b in bots) / len(bots) + hooks)
    if tables.is_intricate:
        plays = sum(len(every_play(tables, hand)) for hand in hands) / len(hands)
        # A hand with very many plays is soon rid of most of them.
        decision += _WORK_OF_LIST[engine] + _WORK_OF_PLAY[engine] * plays**0.75
    return decisions * decision


def work_of_deal(engine: str, unseen: int) -> float:
    return _WORK_OF_DEAL[engine] + unseen


def work_of_replay(rules: Rules, moves: int) -> float:
    """The work of making so many moves again on another deal."""
    return moves * (40 + (3 * _WORK_OF_LIST["python"] if tables_for(rules).is_intricate else 0))


def affordable(work: float, budget: float, most: int) -> int:
    """How many items of this much work fit a budget, as a round number of at least 2."""
    digits = str(max(2, min(int(budget / work), most)))
    return int(digits[0].ljust(len(digits), "0"))


def _some_deals(rules: Rules) -> list[tuple[Cards, ...]]:
    return [deal(rules, seed, 1)[0] for seed in range(4 if tables_for(rules).is_intricate else 1)]
