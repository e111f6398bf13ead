"""Play a round with the built-in bots on the compiled engine, and any *guests* in Python.

A guest is any other bot: a user's own, or Master. One call of the module plays the whole stretch
up to a guest's next choice, and the position then catches up with it.
"""

from collections.abc import Iterator, Sequence
from struct import Struct

from ..compiled.codes import BOT_NAMES, MORE, RANDOM, TOO_MANY_MOVES
from ..compiled.instances import Instance
from ..compiled.loading import is_worth_using
from ..core.plays.play import Play
from ..game.match import Match, answer_of
from ..game.moves.move import play_of
from ..game.position import Position
from ..game.round import PositionBuilder
from ..game.view import Bot
from ..rules.hooks import own_classes
from ..rules.rules import Rules, derived
from .compiled_bots import CompiledBots
from .packing import start_at
from .roster import built_in_name

_PLAY = Struct(f"{len(Play._fields)}q")


def code_of(bot: Bot) -> int | None:
    """The module's number for a bot, or None for a guest."""
    name = built_in_name(bot)
    return BOT_NAMES.index(name) if name in BOT_NAMES else None


def play_out_soonest(match: Match, bots: Sequence[Bot]) -> Match:
    """`Match.play_out`, on whichever engine is done first."""
    position = match.position
    cards = sum(
        [len(h) for h, b in zip(position.hands, bots, strict=True) if code_of(b) is not None]
    )
    if cards and not own_classes(match.rules) and is_worth_using(cards):
        return play_out(match, bots)
    return match.play_out(bots)


def play_out(match: Match, bots: Sequence[Bot], watched: int | None = None) -> Match:
    """`Match.play_out`, under rules with no `HouseRule` class. It may go on past `watched`."""
    codes = tuple(map(code_of, bots))
    guests = sum([1 << seat for seat, code in enumerate(codes) if code is None])
    compiled = compiled_bots_for(match.rules, codes)
    state, notes = start_at(match.position, compiled.notes)

    def play(engine: Instance) -> Position:
        engine.write("turns", state=state, noted=notes, guests=guests, given=0)
        draft = PositionBuilder(match.position)
        while True:
            status = engine.call("stretch")
            for made in _plays_made(engine):
                seat = draft.turn()
                if made.size < 0:
                    draft.move_on()
                elif guests >> seat & 1:
                    # It can only pass, but a bot is asked at each of its turns.
                    draft.make(answer_of(bots[seat], draft.settled()))
                else:
                    draft.make_play(made)
            if status != MORE:
                # Where a hand has too many moves, listing them here says so.
                position = draft.settled()
                assert status != TOO_MANY_MOVES
                if not position.queue or (watched is not None and position.places[watched]):
                    return position
                move = answer_of(bots[position.queue[0]], position)
                draft.make(move)
                engine.write("turns", given=(1, *play_of(move)))

    return match._replace(position=compiled.run(play))


def compiled_bots_for(rules: Rules, codes: tuple[int | None, ...]) -> CompiledBots:
    """Kept with the rules, since making one takes longer than a move."""
    known = derived(rules, _known_tables)
    if codes not in known:
        known[codes] = CompiledBots(rules, [RANDOM if code is None else code for code in codes])
    return known[codes]


def _known_tables(rules: Rules) -> dict[tuple[int | None, ...], CompiledBots]:
    return {}


def _plays_made(engine: Instance) -> Iterator[Play]:
    [count] = engine.read("turns", "count")
    return map(
        Play._make, _PLAY.iter_unpack(engine.read("turns", "made", count * len(Play._fields)))
    )
