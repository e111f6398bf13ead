"""What an experiment plays. Match `i` follows from the plan and `i` alone, so none is stored."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from zlib import crc32

from ... import checks
from ...core.chance import match_seed
from ...engine.game import Game, match_of
from ...engine.match import Match
from ...engine.moves import Move
from ...engine.openings import deal
from ...engine.position import Cards, Position
from ...errors import PresidentError, RulesError
from ...games.options import MAX_PLAYERS, MIN_PLAYERS
from ...games.rules import Rules, as_rules, whole_deck
from ..engines import Bots, as_bots, choose_engine, is_built_in, work_of_playout
from ..redeal import Dealer

MAX_ROUNDS = 1_000_000
# How much work the compiled engine gets at a time, since it cannot be interrupted.
_WORK_OF_PIECE = 200_000


class Played(NamedTuple):
    """Some matches, as lists or as the compiled engine's arrays."""

    places: Any  # By match, round and seat.
    decisions: Any  # By match and round.
    # By match, where a user's code took part: only built-in code is sure to play the same again.
    checksums: Sequence[int] = ()


@dataclass(frozen=True)
class Matches:
    """Whole matches, from their first deal."""

    rules: Rules
    bots: Bots
    seed: int
    engine: str
    rounds: int
    previous: None = None
    first_round: int = 1

    @property
    def work(self) -> float:
        cards = len(whole_deck(self.rules))
        return self.rounds * work_of_playout(self.engine, self.rules, self.bots, cards)

    def play(self, first: int, count: int) -> Played:
        if self.engine == "compiled":
            return self._play_compiled(first, count)
        return _played(self, map(self._rounds, range(first, first + count)))

    def match(self, index: int) -> Match:
        *earlier, last = self._rounds(index)
        return Match(match_seed(self.seed, index), tuple(earlier), last, {})

    def hands(self, index: int, number: int) -> tuple[Cards, ...]:
        return deal(self.rules, match_seed(self.seed, index), number)[0]

    def _rounds(self, index: int) -> Iterator[Position]:
        seed = match_seed(self.seed, index)
        match = Match.begin(self.rules, seed)
        while True:
            try:
                match = match._replace(earlier=()).play_out(self.bots)
            except Exception as error:
                error.add_note(f"This was in round {match.round} of Game(rules, seed={seed}).")
                raise
            yield match.position
            if match.round == self.rounds:
                return
            match = match.next_round()

    def _play_compiled(self, first: int, count: int) -> Played:
        import numpy as np

        from ..compiled import play_matches

        step = max(1, int(self.rounds * _WORK_OF_PIECE / self.work))
        pieces: list[tuple[Any, Any, Any]] = []
        for start in range(1, self.rounds + 1, step):
            numbers = range(start, min(start + step, self.rounds + 1))
            previous = pieces[-1][0][:, -1] if pieces else None
            pieces.append(
                play_matches(self.rules, self.bots, self.seed, first, count, numbers, previous)
            )
        places, decisions, _ = zip(*pieces, strict=True)
        return Played(np.concatenate(places, axis=1), np.concatenate(decisions, axis=1))


@dataclass(frozen=True)
class Continuations:
    """The rest of one round, from a game's position."""

    rules: Rules
    bots: Bots
    seed: int
    engine: str
    origin: Match
    dealer: Dealer
    rounds: int = 1

    @property
    def previous(self) -> tuple[int, ...] | None:
        return self.origin.position.setup.opening.previous

    @property
    def first_round(self) -> int:
        return self.origin.round

    @property
    def work(self) -> float:
        return self.work_of_sample(1)

    def work_of_sample(self, moves: int) -> float:
        cards = sum(self.dealer.view.hand_sizes)
        dealing = 170 + 2 * cards
        return dealing + moves * work_of_playout(self.engine, self.rules, self.bots, cards)

    def sample(self, index: int) -> Match:
        """The game at this moment, with a seed of its own and the unseen cards dealt again."""
        seed = match_seed(self.seed, index)
        return self.origin._replace(seed=seed, position=self.dealer.deal(seed))

    def play(self, first: int, count: int) -> Played:
        samples = map(self.sample, range(first, first + count))
        if self.engine == "compiled":
            from ..compiled import play_out

            return Played(*play_out([sample.position for sample in samples], self.bots)[:2])
        ends = ([sample.play_out(self.bots).position] for sample in samples)
        return _played(self, ends, made=len(self.origin.position.history))

    def try_moves(self, moves: Sequence[Move], first: int, count: int) -> bytes:
        """The place of the seat in turn after each of these moves, deal after deal."""
        samples, seat = map(self.sample, range(first, first + count)), self.dealer.view.seat
        if self.engine == "compiled":
            from ..compiled import play_out

            places, _, _ = play_out([sample.position for sample in samples], self.bots, moves)
            return places[:, :, seat].tobytes()
        return bytes(
            sample.play(move).play_out(self.bots, seat).position.places[seat] or 0
            for sample in samples
            for move in moves
        )

    def match(self, index: int) -> Match:
        return self.sample(index).play_out(self.bots)

    def hands(self, index: int, number: int) -> tuple[Cards, ...]:
        return self.sample(index).position.setup.opening.hands


Plan = Matches | Continuations


def checksum(end: Position) -> int:
    """A number that tells a round from any that was played otherwise. A match's is their sum."""
    moves = "|".join(" ".join(decision.move.cards) for decision in end.history)
    return crc32(f"{end.places} {moves}".encode())


def _played(plan: Plan, matches: Iterable[Iterable[Position]], made: int = 0) -> Played:
    """`made` is the number of decisions in a round before the bots took over."""
    checked = not is_built_in(plan.rules, plan.bots)
    ends = [
        [(end.places, len(end.history) - made, checksum(end) if checked else 0) for end in rounds]
        for rounds in matches
    ]
    return Played(
        [[places for places, _, _ in match] for match in ends],
        [[decisions for _, decisions, _ in match] for match in ends],
        [sum(number for _, _, number in match) for match in ends] if checked else (),
    )


def plan_of(start: object, seats: object, seed: int, engine: object, open_hands: bool) -> Plan:
    if isinstance(start, Game):
        return continuations(match_of(start), seats, seed, engine, open_hands)
    checks.switch("open_hands", open_hands)
    rules = as_rules(start)
    if isinstance(seats, list | tuple) and not isinstance(start, Rules):
        size = checks.whole("The number of seats", len(seats), MIN_PLAYERS, MAX_PLAYERS)
        rules = rules.replace(players=size)
    if rules.rounds is None:
        raise RulesError(
            "These rules are endless. Give the matches a length, as in rules.replace(rounds=10) "
            'or Rules.preset("scum").replace(rounds=10).'
        )
    if rules.rounds > MAX_ROUNDS:
        raise RulesError(
            f"A simulated match has at most {MAX_ROUNDS:,} rounds. Play more matches instead."
        )
    bots = as_bots(seats, rules.players)
    return Matches(rules, bots, seed, choose_engine(engine, rules, bots), rules.rounds)


def continuations(
    match: Match, seats: object, seed: int, engine: object, open_hands: bool = False
) -> Continuations:
    if not match.position.queue:
        raise PresidentError(
            "The round is over, so there is nothing to play on. Go back with game.at(n)."
        )
    bots = as_bots(seats, match.rules.players)
    chosen = choose_engine(engine, match.rules, bots)
    dealer = Dealer(match.position, checks.switch("open_hands", open_hands))
    return Continuations(match.rules, bots, seed, chosen, match, dealer)


def as_match(game: object) -> Match:
    if not isinstance(game, Game):
        raise PresidentError(f"Give a Game, such as table.game, not a {type(game).__name__}.")
    return match_of(game)
