"""Hold this checkout to the last one whose engine was numba's, on random mixes of rules.

    git worktree add ../release 235d303
    python -m benchmarks.release ../release     # needs numba

Both play the same matches on their compiled engines, with a random bot up to Expert in each seat.
The ranks of every move, the places and the points are compared. Two things may differ, and are
counted apart: the earlier checkout refuses some rules, and where there are too many choices of
cards to list, bots now choose card by card. The rest of such a match is left out.
"""

import argparse
from array import array
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from random import Random
from time import perf_counter

from president_widget import Game, Rules, RulesError, bots
from president_widget.bots.compiled_bots import Rounds
from president_widget.compiled.codes import BOT_NAMES
from president_widget.core.chance import match_seed
from president_widget.experiments.compiled import play_matches
from president_widget.game.moves.choices import Choices
from president_widget.rules.rules import tables_for

from .checkout import Ask, played_on_numba, running
from .endurance import longest_round
from .mixes import ROUNDS_PER_MATCH, random_rules

MATCHES_PER_RULE_SET = 50


def rounds_of(played: Rounds, match: int) -> list[Rounds]:
    count = len(played.decisions)
    return [
        Rounds(*(each[n * len(each) // count : (n + 1) * len(each) // count] for each in played))
        for n in range(match * ROUNDS_PER_MATCH, (match + 1) * ROUNDS_PER_MATCH)
    ]


def has_many_choices(game: Game, names: Sequence[str], rounds: int, moves: int) -> bool:
    """After so many whole rounds and moves or, where suits matter, earlier in that round.

    The log has only ranks, so a choice of other suits shows at a later move.
    """
    for _ in range(rounds):
        game.play_out(names)
        game.next_round()
    for _ in range(moves):
        if isinstance(game.legal_moves, Choices) and tables_for(game.rules).reads_suits:
            return True
        game.step(names[game.turn or 0])
    return isinstance(game.legal_moves, Choices)


def compare(ask: Ask, rules: Rules, names: Sequence[str], seed: int) -> Counter[str]:
    log, seats = longest_round(rules), [getattr(bots, name) for name in names]
    answer = ask(played_on_numba, repr(rules), names, seed, MATCHES_PER_RULE_SET, log)
    try:
        ours = play_matches(rules, seats, seed, 0, MATCHES_PER_RULE_SET, log=log)
    except RulesError as error:
        if answer() is not None:
            raise SystemExit(f"{error} Not so before, for {names}, {rules!r}, {seed}.") from error
        return Counter(refused=1)
    if (earlier := answer()) is None:
        return Counter(refused=1)
    if earlier == [each.tobytes() for each in ours]:
        return Counter(rule_sets=1, rounds=len(ours.decisions), decisions=sum(ours.decisions))
    theirs = Rounds(*map(array, [each.typecode for each in ours], earlier))
    counts = Counter(rule_sets=1)
    for match in range(MATCHES_PER_RULE_SET):
        pairs = zip(rounds_of(ours, match), rounds_of(theirs, match), strict=True)
        for number, (new, old) in enumerate(pairs):
            if new != old:
                at = next((n for n in range(log) if new.log[n] != old.log[n]), 0)
                game = Game(rules, match_seed(seed, match))
                if not has_many_choices(game, names, number, at):
                    where = f"round {number + 1} of Game({rules!r}, seed={game.seed})"
                    raise SystemExit(f"{names} differ at move {at} in {where}.")
                counts["cut"] += 1
                break
            counts.update(rounds=1, decisions=new.decisions[0])
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", type=Path, help="a checkout of 235d303")
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, counts, began = Random(options.seed), Counter[str](), perf_counter()
    with running(options.release) as ask:
        while counts["rounds"] < options.rounds:
            rules = random_rules(rng)
            names = rng.choices(BOT_NAMES, k=rules.players)
            counts += compare(ask, rules, names, rng.getrandbits(64))
            print(f"{counts['rounds']:,} rounds", end="\r", flush=True)
    print("{rounds:,} rounds and {decisions:,} decisions are the same,".format_map(counts))
    print(f"under {counts['rule_sets']:,} sets of rules, in {perf_counter() - began:.0f} s.")
    print(f"{counts['cut']:,} matches went another way at a choice that is now made card by card.")
    print(f"{counts['refused']:,} more sets of rules were refused before.")


if __name__ == "__main__":
    main()
