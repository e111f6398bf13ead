"""Say what a search of open hands has proved."""

from collections.abc import Mapping

from ... import words
from ...game.move_names import action_of
from ...game.moves import Move
from ...game.view import View
from ...rules.rules import Rules
from ...rules.standings import points_by_place, scores_places, titles_by_place
from ..scoring import point_limits

TOO_LARGE = "There is too much left to play for a proof."


def about_proof(view: View, sure: Mapping[Move, int], is_complete: bool) -> str:
    """From the points that some moves are sure of, or all of them if it `is_complete`."""
    top = max(sure.values())
    best = [move for move in sure if sure[move] == top]
    result = result_of(view.rules, top)
    if is_complete and top == point_limits(view.rules)[0]:
        return f"Proved: if the others play together, every move ends in {result}."
    if is_complete and len(best) == len(sure):
        return f"Proved: every move makes sure of {result}, and none can force more."
    proof = f"Proved: if you {action_of(view, best[0])}, you are sure of {result}."
    if len(best) > 1:
        return f"{proof} The same goes for {words.counted(len(best) - 1, 'other move')}."
    return f"{proof} No other move forces as much." if is_complete else proof


def result_of(rules: Rules, points: int) -> str:
    """Such as "+2 points (President)". The title is left out unless the points settle it."""
    paid = zip(points_by_place(rules), titles_by_place(rules), strict=True)
    titles = {title for each, title in paid if each == points} if scores_places(rules) else set()
    amount = f"{points:+} point{'s' * (abs(points) != 1)}" if points else "0 points"
    return f"{amount} ({titles.pop()})" if len(titles) == 1 else amount
