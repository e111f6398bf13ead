"""The course of a round: `start` gives its first position, and `advance` each next one."""

from collections.abc import Container, Iterator
from functools import lru_cache

from .. import words
from ..cards import in_order, without
from ..errors import RulesError
from ..games.hooks import Clear, Demote, Effect, Revolution, Skip
from ..games.standings import standing_of
from .events import Decision, Event
from .legality import with_legal_plays
from .moves import NO_MOVES, PASS, Move, move_of, offered, possible_gifts
from .position import Cards, Position, Setup, Trade, replaced
from .view import view_of


def start(setup: Setup) -> Position:
    hands, _, turn, pile, pile_by = setup.opening
    position = Position(setup, "play", hands, (None,) * len(hands), (Event("deal", setup.number),))
    for seat, hand in enumerate(hands):
        if not hand:
            position = _placed(position, seat, _free_places(position)[0])
    if turn is None:
        for upper, lower, size in setup.trades:
            position = _hand_over(position, "tribute", lower, upper, hands[lower][-size:])
        return _ask_for_gift(position, setup.trades)
    if pile_by is None:
        return _lead(position, turn)
    return _join_trick(position.changed(trick=(move_of(pile),), pile_by=pile_by), turn, pile_by)


def advance(position: Position, move: Move) -> Position:
    """The position after a move, which must be legal."""
    seat = position.queue[0]
    if position.phase == "exchange":
        return _give_back(position, seat, move)
    if move.cards:
        return _play(position, seat, move)
    return _pass(position, seat)


def moments(end: Position) -> Iterator[Position]:
    """A round played again: the position before each of its decisions, and then `end`."""
    position, own = start(end.setup), end.setup.rules.extra
    for decision in end.history:
        if own and not _is_on_course(position, decision, end):
            raise RulesError(
                "The round's moves no longer play out as they did, so a house rule has changed "
                f"its answer. Check {words.listed([type(rule).__name__ for rule in own])}: a rule "
                "must keep no state and use no chance."
            )
        yield position
        position = advance(position, decision.move)
    yield end


def real_choices(end: Position, seats: Container[int | None]) -> Iterator[Position]:
    """The moments of a round at which one of these seats chose among several legal moves."""
    for position in moments(end):
        if position is not end and position.turn in seats and len(position.legal_moves) > 1:
            yield position


def _is_on_course(position: Position, decision: Decision, end: Position) -> bool:
    """Whether all that came before this decision has happened again, and nothing else."""
    done = len(position.events)
    return (
        position.turn == decision.seat
        and position.events == end.events[:done]
        and end.events[done].kind in ("play", "pass", "gift")
    )


def _join_trick(position: Position, turn: int, pile_by: int) -> Position:
    """Start in the middle of a trick, in which the seats before `turn` have passed."""
    players = len(position.hands)
    waiting = [(turn + step) % players for step in range((pile_by - turn) % players)]
    queue = tuple(seat for seat in waiting if position.hands[seat])
    done = frozenset(range(players)).difference(waiting)
    sitting_out = {"free": frozenset[int](), "final": done - {pile_by}, "one_lap": done}
    passing = position.setup.rules.passing
    return with_legal_plays(position.changed(sitting_out=sitting_out[passing]), queue)


def _hand_over(position: Position, kind: str, giver: int, taker: int, cards: Cards) -> Position:
    event = Event(kind, position.setup.number, giver, cards, to=taker, size=len(cards))
    return (
        position.with_hand(giver, without(position.hands[giver], cards))
        .with_hand(taker, in_order(position.hands[taker] + cards))
        .changed(events=(*position.events, event))
    )


def _ask_for_gift(position: Position, trades: tuple[Trade, ...]) -> Position:
    if not trades:
        previous = position.setup.opening.previous
        assert previous
        leader = previous[0 if position.setup.rules.later_lead == "president" else -1]
        return _lead(position.changed(phase="play"), leader)
    hand = position.hands[trades[0].upper]
    return position.changed(
        phase="exchange",
        queue=tuple(trade.upper for trade in trades),
        legal_moves=offered(hand, possible_gifts(hand, trades[0].size)),
    )


def _give_back(position: Position, seat: int, move: Move) -> Position:
    trades = position.setup.trades[len(position.history) :]
    position = _hand_over(position, "gift", seat, trades[0].lower, move.cards)
    history = (*position.history, Decision(position.setup.number, seat, move))
    return _ask_for_gift(position.changed(history=history), trades[1:])


def _pass(position: Position, seat: int) -> Position:
    decision, event = _records_of_pass(position.setup.number, seat)
    position = position.changed(history=position.history + decision, events=position.events + event)
    if position.setup.rules.passing != "free":
        position = position.changed(sitting_out=position.sitting_out | {seat})
    return _next_turn(position, position.queue[1:])


@lru_cache(maxsize=64)
def _records_of_pass(number: int, seat: int) -> tuple[tuple[Decision], tuple[Event]]:
    """Made once, since most moves are passes."""
    return (Decision(number, seat, PASS),), (Event("pass", number, seat),)


def _play(before: Position, seat: int, move: Move) -> Position:
    """A play, then what it sets off: going out, falls, the end, a revolution, clearing, a skip."""
    setup = before.setup
    effects = setup.hooks.effects("after", view_of(before, seat), move) if setup.hooks.after else []
    position = before.changed(
        hands=replaced(before.hands, seat, without(before.hands[seat], move.cards)),
        history=(*before.history, Decision(setup.number, seat, move)),
        events=(*before.events, Event("play", setup.number, seat, move.cards)),
        trick=(*before.trick, move),
        pile_by=seat,
    )
    if not position.hands[seat]:
        kind, end = ("demote", -1) if Demote(seat) in effects else ("out", 0)
        place = _free_places(position)[end]
        position = _placed(position, seat, place).noting(kind, seat, place)
        effects += setup.hooks.effects("after_out", view_of(before, seat), place)
    for effect in effects:
        if isinstance(effect, Demote):
            position = _demote(position, effect.seat)
    if position.places.count(None) <= 1:
        return _finish(position, position.holders_from(seat))
    return _answer(position, seat, effects)


def _answer(position: Position, seat: int, effects: list[Effect]) -> Position:
    """Line up the seats that may answer a play."""
    kinds = set(map(type, effects))
    if Revolution in kinds:
        position = position.changed(reversed=not position.reversed).noting("revolution", seat)
    if Clear in kinds:
        return _clear(position)
    queue = [s for s in position.holders_from(seat) if s != seat and s not in position.sitting_out]
    had_turn = {seat}
    if Skip in kinds and queue:
        had_turn.add(queue[0])
        position = position.noting("skip", queue.pop(0))
    if position.setup.rules.passing == "one_lap":
        position = position.changed(sitting_out=position.sitting_out | had_turn)
    return _next_turn(position, tuple(queue))


def _next_turn(position: Position, queue: tuple[int, ...]) -> Position:
    return with_legal_plays(position, queue) if queue else _clear(position)


def _clear(position: Position) -> Position:
    winner = position.pile_by
    assert winner is not None
    events = (*position.events, Event("clear", position.setup.number, winner, position.pile))
    cleared = position.changed(events=events, trick=(), pile_by=None, sitting_out=frozenset())
    return _lead(cleared, winner)


def _lead(position: Position, seat: int) -> Position:
    """Give the lead to the first seat, from this one on, that has a legal lead."""
    holders = position.holders_from(seat)
    for leader in holders:
        position = with_legal_plays(position, (leader,))
        if position.legal_moves:
            return position
        position = position.noting("no_lead", leader)
    return _finish(position, sorted(holders, key=lambda holder: len(position.hands[holder])))


def _free_places(position: Position) -> list[int]:
    return [place for place in range(1, len(position.places) + 1) if place not in position.places]


def _placed(position: Position, seat: int, place: int) -> Position:
    return position.changed(places=replaced(position.places, seat, place))


def _demote(position: Position, seat: int) -> Position:
    if position.places[seat] is not None or position.places.count(None) <= 1:
        return position
    place = _free_places(position)[-1]
    return _placed(position.with_hand(seat, ()), seat, place).noting("demote", seat, place)


def _finish(position: Position, holders: list[int]) -> Position:
    """End the round. The seats that still hold cards take the free places in the order given."""
    for seat, place in zip(holders, _free_places(position), strict=True):
        position = _placed(position, seat, place).noting("left", seat, place)
    standing = standing_of([place for place in position.places if place], position.setup.rules)
    return position.noting("round_over").changed(
        phase="round_over",
        queue=(),
        reversed=False,
        legal_moves=NO_MOVES,
        forbidden=None,
        standing=standing,
    )
