"""Play random rounds over random rule sets, and stop at the first stall or broken invariant.

    python -m benchmarks.endurance python      # a million rounds: about an hour on two cores
    python -m benchmarks.endurance compiled    # a million rounds: about a minute

The Python engine is checked after every move: no card appears or vanishes, the seat in turn holds
cards and has a move, places are taken once, and the round stays within its longest possible length.

The compiled engine reports only places and lengths, so those are checked for every round, and two
rounds of each rule set are compared with the Python engine's.
"""

import argparse
import sys
from itertools import chain
from multiprocessing import Pool
from random import Random

from president_widget import Game, Rules, bots
from president_widget.cards import in_order
from president_widget.core.chance import match_seed

from .mixes import ROUNDS_PER_MATCH, random_rules

ROUNDS_PER_BATCH = 1_000
MATCHES_PER_RULE_SET = 125


def longest_round(rules: Rules) -> int:
    """Two gifts, then every card played singly with all the others passing."""
    return 2 + (52 * rules.decks + rules.jokers) * rules.players


def play_checked_round(game: Game) -> None:
    """Play the round out with random bots, and check the position after every move."""
    seats = range(game.rules.players)
    for _ in range(longest_round(game.rules)):
        if game.turn is None:
            break
        seat, before, placed = game.turn, game.hands, game.places
        assert before[seat], "the seat in turn holds no cards"
        assert game.legal_moves, "the seat in turn has no move"
        move = game.step(bots.random)
        after, places = game.hands, game.places

        if move.is_gift:
            assert in_order(chain(*after)) == in_order(chain(*before)), "the exchange lost a card"
            assert len(after[seat]) == len(before[seat]) - len(move.cards), "the gift stayed"
        else:
            for other in seats:
                held = in_order(after[other] + move.cards) if other == seat else after[other]
                is_just_out = places[other] and not placed[other] and not after[other]
                assert is_just_out or held == before[other], "a hand changed by itself"
            assert set(move.cards) <= set(before[seat]), "a card came from nowhere"
        taken = [place for place in places if place]
        assert len(taken) == len(set(taken)), "two seats share a place"
        assert all(old in (None, new) for old, new in zip(placed, places, strict=True))
        if game.phase == "play":
            assert [not hand for hand in after] == [bool(place) for place in places]
            assert places.count(None) >= 2, "the round goes on with one seat"
    assert game.turn is None, "the round does not end"
    assert set(game.places) == {seat + 1 for seat in seats}, "the places are not 1 to n"


def play_checked_match(rules: Rules, seed: int) -> Game:
    game = Game(rules, seed=seed)
    try:
        play_checked_round(game)
        while game.phase == "round_over":
            game.next_round()
            play_checked_round(game)
    except Exception as error:
        error.add_note(f"In Game({rules!r}, seed={seed})")
        raise
    return game


def play_checked_batch(seed: int) -> int:
    """Play ROUNDS_PER_BATCH rounds, with new rules for each match, and count their decisions."""
    rng, matches = Random(seed), range(ROUNDS_PER_BATCH // ROUNDS_PER_MATCH)
    return sum(
        len(play_checked_match(random_rules(rng), rng.getrandbits(64)).history) for _ in matches
    )


def run_python(rng: Random, rounds: int) -> str:
    seeds = [rng.getrandbits(64) for _ in range(0, rounds, ROUNDS_PER_BATCH)]
    done = decisions = 0
    with Pool() as workers:
        for count in workers.imap_unordered(play_checked_batch, seeds):
            done, decisions = done + ROUNDS_PER_BATCH, decisions + count
            print(f"{done:,} rounds", end="\r", file=sys.stderr)
    return f"{done:,} rounds, {decisions:,} decisions, {done // ROUNDS_PER_MATCH:,} rule sets"


def run_compiled(rng: Random, rounds: int) -> str:
    import numpy as np

    from president_widget.experiments import compiled

    rounds_each = ROUNDS_PER_MATCH * MATCHES_PER_RULE_SET
    rule_sets, total = len(range(0, rounds, rounds_each)), 0
    for _ in range(rule_sets):
        rules, seed = random_rules(rng), rng.getrandbits(64)
        seats, where = [bots.random] * rules.players, f"{rules!r}, experiment seed {seed}"
        places, decisions, _ = compiled.play_matches(rules, seats, seed, 0, MATCHES_PER_RULE_SET)
        assert (np.sort(places) == np.arange(1, rules.players + 1)).all(), where
        assert 0 < decisions.min() <= decisions.max() <= longest_round(rules), where
        game = Game(rules, seed=match_seed(seed, 0))
        game.play_out(bots.random)
        game.next_round()
        game.play_out(bots.random)
        assert [list(result.places) for result in game.standings] == places[0, :2].tolist(), where
        assert len(game.history) == decisions[0, :2].sum(), where
        total += int(decisions.sum())
    return f"{rule_sets * rounds_each:,} rounds, {total:,} decisions, {rule_sets:,} rule sets"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("engine", choices=["python", "compiled"])
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    run = run_python if options.engine == "python" else run_compiled
    print(run(Random(options.seed), options.rounds))
    print("No stall and no broken invariant.")


if __name__ == "__main__":
    main()
