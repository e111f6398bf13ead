"""Hard in every seat, playing a round out where the compiled engine is not in use.

It plays straight on the core, with no cards, events or views, so it cannot follow a user's class.
"""

from ...core.plays.choices import has_many_choices
from ...core.plays.listing import NOT_PLAIN, count_plain, list_moves, plain_move, plain_plays
from ...core.plays.play import Moves, Play
from ...core.round import advance, follow_agenda, move_on
from ...core.state import BUSY, INTERRUPT, OVER, PLAY, State
from ...game.moves import Move
from ...game.moves.move import play_of
from ...game.position import Position
from ...rules.rules import Rules, tables_for
from ..safe_play.fouls import can_demote, is_foul
from ..safe_play.wins import may_be_won, sure_win
from ..situation import outline_of, situation_in
from .bot import card_by_card, judged


class HardPlayouts:
    """A `watched` seat's place ends a playout."""

    def __init__(self, rules: Rules, watched: int | None) -> None:
        self._tables, self._outline, self._watched = tables_for(rules), outline_of(rules), watched
        self._can_demote = can_demote(self._tables)
        self._moves = Moves()

    def end(self, start: Position, move: Move) -> State:
        """Where the round comes to after this move."""
        tables, state = self._tables, start.state.copy()
        advance(tables, state, play_of(move))
        while not self._is_done(state):
            if state.task == BUSY:
                follow_agenda(tables, state)
            elif has_many_choices(tables, state, self._moves.room):
                advance(tables, state, self._cards(state))
            elif self._list(state):
                advance(tables, state, self._choice(state))
            else:
                move_on(tables, state)
        return state

    def _is_done(self, state: State) -> bool:
        return state.task == OVER or (self._watched is not None and state.places[self._watched] > 0)

    def _list(self, state: State) -> int:
        moves, plain = self._moves, plain_plays(self._tables, state)
        if plain == NOT_PLAIN:
            moves.count, moves.plays = 0, []
            list_moves(self._tables, state, moves)
        else:
            moves.count = count_plain(state, plain)
            moves.plays = [plain_move(state, plain, index) for index in range(moves.count)]
        return moves.count

    def _cards(self, state: State) -> Play:
        situation = situation_in(self._tables, state, self._outline)
        return card_by_card(self._tables, self._outline, situation, state.owed)

    def _choice(self, state: State) -> Play:
        """As `hard`, with its prudence."""
        tables, moves = self._tables, self._moves
        if moves.count == 1:
            return moves.plays[0]
        situation = situation_in(tables, state, self._outline)
        if state.task == PLAY or state.task == INTERRUPT:
            if self._can_demote:
                fair = [play for play in moves.plays if not is_foul(tables, state, play)]
                moves.plays = fair or moves.plays
                moves.count = len(moves.plays)
            if may_be_won(tables, situation) and (index := sure_win(tables, situation, moves)) >= 0:
                return moves.plays[index]
        return moves.plays[judged(tables, self._outline, situation, moves)]
