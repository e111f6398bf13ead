"""Hold this checkout to an earlier release, on random rounds over that release's rule sets.

    git worktree add ../release 7fc1ea0
    python -m benchmarks.release ../release python      # a million rounds: about 45 minutes
    python -m benchmarks.release ../release compiled    # a million rounds: a few minutes

python: both engines play each round side by side with `bots.random`. The turn, the legal moves in
order and the bot's move are compared at every decision, and the events and standings at the end.
At a random moment of every other round, so are two seats' views, the refusals of random moves and
the move of one more bot. One match in a hundred is dealt in full. The others start from a random
written position with short hands, which reaches exchanges, going out and falls many times as fast.

compiled: both play whole matches with every built-in bot, and all moves and places are compared.
"""

import argparse
import sys
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from random import Random
from typing import Any

import president_widget as today

BOTS = ["random", "lowest", "easy", "hard", "expert"]
RANKS = (*"3456789", "10", *"JQKA2")
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
VIEW = (
    *("hand", "hand_sizes", "phase", "turn", "queue", "sitting_out", "pile", "pile_by", "reversed"),
    *("places", "previous", "titles", "scores", "events", "unseen"),
)
MATCHES_PER_RULE_SET = 25


def load_release(folder: Path) -> Any:
    spec = spec_from_file_location("release", folder / "president_widget" / "__init__.py")
    assert spec and spec.loader
    sys.modules["release"] = package = module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def random_fields(rng: Random) -> dict[str, Any]:
    """Every field of the first release that affects play, drawn from its whole range."""
    jokers, equal_rank = rng.randint(0, 4), rng.choice(["no", "allow", "skip"])
    switches = ("bombs", "larger_sets", "revolution", "president_falls")
    return {name: rng.random() < 1 / 3 for name in switches} | {
        "players": rng.randint(3, 8),
        "rounds": 4,
        "first_lead": rng.choice(DECK),
        "later_lead": rng.choice(["president", "last"]),
        "exchange": (rng.randint(0, 4), rng.randint(0, 4)),
        "jokers": jokers,
        "equal_rank": equal_rank,
        "clearing_ranks": rng.sample([*RANKS, "JK"], rng.randint(0, 2)),
        "decks": rng.choice([1, 1, 2]),
        "wild_jokers": jokers > 0 and rng.random() < 1 / 3,
        "passing": rng.choice(["free", "final", "one_lap"]),
        "complete_set": equal_rank != "no" and rng.random() < 1 / 3,
        "forbidden_finish": rng.sample([*RANKS, "JK"], rng.randint(0, 2)),
    }


def written_position(fields: dict[str, Any], rng: Random) -> tuple[list[list[str]], dict[str, Any]]:
    """Short hands from few ranks, so that sets, bombs and equal ranks come up."""
    players = fields["players"]
    ranks = rng.sample(RANKS, rng.randint(players // 2 + 2, 8))
    stock = [card for card in DECK * fields["decks"] if card[:-1] in ranks]
    stock += ["JK"] * fields["jokers"]
    rng.shuffle(stock)
    pile, size = stock.pop(), min(len(stock) // players, rng.randint(2, 4))
    hands = [stock[seat::players][: rng.randint(1, size)] for seat in range(players)]
    previous, turn = rng.sample(range(players), players), rng.randrange(players)
    starts = [{}, {"previous": previous}, {"previous": previous, "turn": turn, "pile": pile}]
    return hands, rng.choice(starts)


def texts(moves: Any) -> list[tuple[str, ...]]:
    return [move.cards for move in moves]


def compare_moment(packages: list[Any], games: list[Any], rng: Random) -> None:
    seat, bot = games[0].turn, rng.choice(BOTS[1:] or BOTS)
    hand = list(games[0].hands[seat])
    tries = ["pass", rng.choice(DECK)]
    for _ in range(2):
        first = rng.randrange(len(hand))
        cards = hand[first : first + rng.randint(1, 4)] + hand[-1:] * (rng.random() < 0.2)
        tries.append(" ".join(card if rng.random() < 0.5 else card.rank for card in cards))
    answers, other = [], rng.randrange(games[0].rules.players)
    for package, game in zip(packages, games, strict=True):
        views = [game.view(seat), game.view(other)]
        answers.append(
            [
                *([getattr(view, name) for name in VIEW] for view in views),
                *((texts(view.trick), texts(view.legal_moves)) for view in views),
                *((move, game.why_not(move), move in game.legal_moves) for move in tries),
                (bot, str(getattr(package.bots, bot)(views[0]))),
            ]
        )
    for ours, theirs in zip(*answers, strict=True):
        assert ours == theirs, (ours, theirs)


def compare_round(packages: list[Any], games: list[Any], rng: Random) -> int:
    (ours, theirs), (our_bot, their_bot) = games, (package.bots.random for package in packages)
    moment = rng.randrange(sum(map(len, ours.hands)) // 3 + 1) if rng.random() < 0.5 else None
    decisions = 0
    while ours.turn is not None:
        assert ours.turn == theirs.turn
        assert texts(ours.legal_moves) == texts(theirs.legal_moves)
        if decisions == moment:
            compare_moment(packages, games, rng)
        assert ours.step(our_bot).cards == theirs.step(their_bot).cards
        decisions += 1
    assert (ours.events, ours.standings, ours.hands) == (
        theirs.events,
        theirs.standings,
        theirs.hands,
    )
    return decisions


def compare_python(release: Any, rng: Random) -> tuple[int, int, int]:
    """One rule set. Returns its rounds, those dealt in full, and its decisions."""
    packages, fields = [today, release], random_fields(rng)
    rules = [package.Rules(**fields) for package in packages]
    rounds = dealt = decisions = 0
    for _ in range(MATCHES_PER_RULE_SET):
        seed, is_dealt = rng.getrandbits(64), rng.random() < 1 / 100
        hands, start = written_position(fields, rng)
        games = [
            p.Game(r, seed) if is_dealt else p.Game.from_hands(hands, r, seed=seed, **start)
            for p, r in zip(packages, rules, strict=True)
        ]
        try:
            decisions += compare_round(packages, games, rng)
            if is_dealt:
                for game in games:
                    game.next_round()
                decisions += compare_round(packages, games, rng)
        except AssertionError as error:
            error.add_note(f"{rules[0]!r}, seed {seed}, {'dealt' if is_dealt else (hands, start)}")
            raise
        rounds, dealt = rounds + 1 + is_dealt, dealt + 2 * is_dealt
    return rounds, dealt, decisions


def compare_compiled(release: Any, rng: Random) -> tuple[int, int, int]:
    import numpy as np

    fields, seed, matches = random_fields(rng), rng.getrandbits(64), 25
    names = rng.choices(BOTS, k=fields["players"])
    results = []
    for package in (today, release):
        compiled = import_module(f"{package.__name__}.experiments.compiled")
        log = np.zeros((matches, fields["rounds"], 900), np.int64)
        seats = [getattr(package.bots, name) for name in names]
        played = compiled.play_matches(package.Rules(**fields), seats, seed, 0, matches, log=log)
        results.append((log, *played[:2]))
    for ours, theirs in zip(*results, strict=True):
        assert (ours == theirs).all(), (fields, names, seed)
    return matches * fields["rounds"], matches * fields["rounds"], int(results[0][2].sum())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", type=Path, help="a checkout of the release")
    parser.add_argument("engine", choices=["python", "compiled"])
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", nargs="+", choices=BOTS, help="only these; by default all")
    options = parser.parse_args()
    BOTS[:] = options.bots or BOTS
    release, rng = load_release(options.release), Random(options.seed)
    compare = compare_python if options.engine == "python" else compare_compiled
    rule_sets, totals = 0, (0, 0, 0)
    while totals[0] < options.rounds:
        rounds, dealt, decisions = compare(release, rng)
        rule_sets, totals = (
            rule_sets + 1,
            (totals[0] + rounds, totals[1] + dealt, totals[2] + decisions),
        )
        if rule_sets % 100 == 0 or totals[0] >= options.rounds:
            print(
                f"{totals[0]:,} rounds ({totals[1]:,} dealt in full), {totals[2]:,} decisions, "
                f"{rule_sets:,} rule sets: no difference",
                flush=True,
            )


if __name__ == "__main__":
    main()
