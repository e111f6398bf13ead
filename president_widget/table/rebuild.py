"""A position as a few lines of Python that rebuild it."""

from textwrap import fill

from ..engine.match import Match
from ..engine.openings import arrange
from ..engine.position import Opening, Position
from ..engine.round import moments
from ..errors import PresidentError
from ..games.rules import Rules
from .options import departures, preset_of


def position_code(match: Match) -> str:
    """The latest moment that `from_hands` can state exactly, then the moves made since."""
    position, rules = match.position, match.rules
    opening, decisions = position.setup.opening, 0
    # A user's rule may look at anything that has happened.
    for earlier in () if rules.extra else moments(position):
        if earlier.history and (exact := _stated(match, earlier)):
            opening, decisions = exact, len(earlier.history)
    arguments = {
        "turn": opening.turn,
        "pile": " ".join(opening.pile) or None,
        "pile_by": opening.pile_by,
        "previous": opening.previous and list(opening.previous),
    }
    lines = [
        "from president_widget import Game, Rules",
        "",
        "hands = [",
        *(f"    {' '.join(hand)!r}," for hand in opening.hands),
        "]",
        f"rules = {_rules_code(rules)}",
        "game = Game.from_hands(hands, rules"
        + "".join(f", {name}={value!r}" for name, value in arguments.items() if value is not None)
        + ")",
    ]
    if moves := [str(decision.move) for decision in position.history[decisions:]]:
        # Spaces inside a move are masked, so that no line breaks there.
        listed = fill(", ".join(repr(move).replace(" ", "_") for move in moves), 76)
        listed = listed.replace("\n", "\n    ").replace("_", " ")
        lines += [f"for move in [{listed}]:", "    game.play(move)"]
    return "\n".join(lines) + "\n"


def _stated(match: Match, position: Position) -> Opening | None:
    """The position as an opening, if that loses nothing that the rest of the round depends on."""
    if position.phase != "play":
        return None
    try:
        opening = arrange(
            match.rules,
            position.hands,
            turn=position.turn,
            pile=position.pile,
            pile_by=position.pile_by,
            previous=position.setup.opening.previous,
        )
        rebuilt = Match.begin(match.rules, match.seed, opening).position
    except PresidentError:
        return None
    parts = ["hands", "places", "queue", "sitting_out", "reversed"]
    if match.rules.complete_set:
        parts.append("trick")
    return opening if all(getattr(rebuilt, p) == getattr(position, p) for p in parts) else None


def _rules_code(rules: Rules) -> str:
    name = preset_of(rules)
    changed = ", ".join(f"{field}={value!r}" for field, value in departures(rules).items())
    if name == "classic":
        return f"Rules({changed})"
    return f"Rules.preset({name!r})" + (f".replace({changed})" if changed else "")
