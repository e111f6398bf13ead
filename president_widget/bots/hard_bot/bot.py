"""Hard and Easy, the two bots that use the judgement."""

from ...compiled.codes import HARD
from ...core.counts import total
from ...core.plays.choices import offer_one_more
from ...core.plays.play import PASS, Moves, Play, already_listed, chosen
from ...core.state import ASK, CALL
from ...core.tables import Tables
from ...game.moves import Move
from ...game.moves.choices import Choices
from ...game.view import View
from ...rules.rules import tables_for
from ..deciding import compiled_choice
from ..safe_play.safe_moves import prudent
from ..simple import moves_on_offer, random
from ..situation import Outline, Situation, moves_of, outline_of
from .exchange import exchange_choice
from .sets import choice_among_sets
from .splitting.choice import choice_by_splitting
from .splitting.rated_plays import RatedPlays
from .weights import RACING_WEIGHTS, SPLITTING_WEIGHTS, WEIGHTS, WHIM


def hard(view: View) -> Move:
    """Count the cards, and make the move that leaves the best hand and the best hope of leading."""
    moves = moves_on_offer(view)
    if len(moves) == 1:
        return moves[0]
    tables, outline = tables_for(view.rules), outline_of(view.rules)
    # Among plain sets, asking the module takes as long as judging here.
    if outline.needs_splitting and (move := compiled_choice(view, HARD)):
        return move
    view, situation = prudent(view)
    if isinstance(moves, Choices):
        return moves.move_for(card_by_card(tables, outline, situation, moves.size))
    return view.legal_moves[judged(tables, outline, situation, moves_of(view))]


def card_by_card(tables: Tables, outline: Outline, situation: Situation, size: int) -> Play:
    """Hard's choice of cards, where there are too many choices to weigh each."""
    held, choice = (
        chosen(total(situation.hand), situation.hand, situation.minors, situation.majors),
        PASS,
    )
    while choice.size < size:
        steps = already_listed([])
        offer_one_more(tables, held, choice, steps)
        choice = steps.plays[judged(tables, outline, situation, steps)]
    return choice


def judged(tables: Tables, outline: Outline, situation: Situation, moves: Moves) -> int:
    """The index of Hard's choice among the prudent moves."""
    if situation.task in (ASK, CALL):
        return exchange_choice(situation, moves)
    if not outline.needs_splitting:
        return choice_among_sets(situation, moves, WEIGHTS, RatedPlays())
    weights = RACING_WEIGHTS if tables.first_out_ends else SPLITTING_WEIGHTS
    return choice_by_splitting(tables, situation, moves, weights, RatedPlays())


def easy(view: View) -> Move:
    """Often any legal move, and otherwise Hard's."""
    moves_on_offer(view)
    return random(view) if view.rng.random() < WHIM else hard(view)
