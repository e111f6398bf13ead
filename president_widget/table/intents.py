"""Messages from the page. Each gets one reply, and one that is refused changes nothing."""

from __future__ import annotations

from collections.abc import Callable
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any, TypeAlias

from .. import checks
from ..engine.game import Game, game_of
from ..engine.moves import PASS
from ..errors import IllegalMove, PresidentError
from ..games.rules import MAX_ROUNDS
from . import answers, autosave, coach
from .rebuild import position_code
from .snapshot import texts

if TYPE_CHECKING:
    from .controller import Controller

Intent: TypeAlias = dict[str, Any]
Handler: TypeAlias = "Callable[[Controller, Intent], object]"

_MAX_ID = 200
SETTINGS = ("reveal", "autoplay", "auto_pass", "pace")


def handle(table: Controller, intent: object) -> dict[str, Any]:
    intent = intent if isinstance(intent, dict) else {}
    label, kind = intent.get("id"), intent.get("type")
    reply = {"id": label if isinstance(label, str) and len(label) <= _MAX_ID else ""}
    with table.locked():
        try:
            table.catch_up()
            if not isinstance(kind, str) or (kind not in _QUESTIONS and kind not in _COMMANDS):
                raise PresidentError(f"The table does not know the message {brief(kind)}.")
            if type(intent.get("revision")) is not int:
                checks.refuse("revision", "a whole number", intent.get("revision"))
            if kind in _COMMANDS and intent["revision"] != table.snapshot["revision"]:
                return reply | {"status": "stale"}
            if kind not in _ALWAYS and kind not in table.snapshot["can"]:
                raise IllegalMove("That cannot be done now.")
            if kind in _QUESTIONS:
                return reply | {"status": "ok", "data": _QUESTIONS[kind](table, intent)}
            with table.changing():
                _COMMANDS[kind](table, intent)
        except Exception as error:
            # The page waits for a reply, and ipywidgets would swallow the error.
            known = isinstance(error, PresidentError)
            reason = str(error) if known else f"{type(error).__name__}: {error}"
            return reply | {"status": "refused", "reason": reason}
    return reply | {"status": "ok"}


def _move(table: Controller, move: object) -> None:
    if table.snapshot["choice"] is None:
        raise IllegalMove("It is not your turn.")
    table.live.play_by_hand(move)


def _play(table: Controller, intent: Intent) -> None:
    cards = intent.get("cards")
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        checks.refuse("cards", "a list of cards", cards)
    _move(table, cards)


def _deal(table: Controller, intent: Intent) -> None:
    if not table.in_setup:
        raise IllegalMove("Cards are dealt from the start screen.")
    options = table.options.changed(intent.get("options"))
    game = Game(options.rules)
    autosave.keep_options(table.store, options)
    table.auto_pass = options.auto_pass
    table.show(game, options.seating)


def _resume(table: Controller, intent: Intent) -> None:
    match, seating, conduct = table.live.autosave.load()
    table.show(game_of(match), seating, conduct)


def _end_match(table: Controller, intent: Intent) -> None:
    match = table.live.match
    table.live.go_to(match.change_rules({"rounds": match.round}))


def _open_setup(table: Controller, intent: Intent) -> None:
    table.in_setup = True


def _uncover(table: Controller, intent: Intent) -> None:
    table.live.uncovered = table.live.match.position.turn


def _set(table: Controller, intent: Intent) -> None:
    table.set(checks.choice("name", intent.get("name"), SETTINGS), intent.get("value"))


def _seek(table: Controller, intent: Intent) -> None:
    timeline, line = table.live.timeline, intent.get("line")
    if table.in_setup or table.live.learner:
        raise IllegalMove("That cannot be done now.")
    if line is not None:
        line = checks.whole("line", line, 0, len(timeline.left) - 1)
    end = timeline.end if line is None else timeline.left[line]
    decisions = checks.whole("at", intent.get("at"), 0, end.decisions)
    table.live.go_to(timeline.seek(decisions, line), jump=True)


def _turn_page(table: Controller, intent: Intent) -> None:
    from .live_lesson import LiveLesson

    learner = table.live.learner
    assert learner
    getattr(learner.session, intent["type"])()
    learner.is_by_hand = True
    table.replace(LiveLesson(learner))


def _rules(table: Controller, intent: Intent) -> object:
    match, options = table.live.match, intent.get("options")
    if options is None:
        # A change of the match's length holds at once.
        return answers.rules_text(match.rules.replace(rounds=match.next_rules.rounds))
    return answers.rules_text(table.options.changed(options).rules)


def _standings(table: Controller, intent: Intent) -> object:
    before = checks.whole("before", intent.get("before", MAX_ROUNDS), 1, MAX_ROUNDS)
    ended = checks.whole("rounds_ended", intent.get("rounds_ended", MAX_ROUNDS), 0, MAX_ROUNDS)
    return answers.standings(table.live.match, before, ended)


def _log(table: Controller, intent: Intent) -> object:
    latest = table.live.match.round
    return answers.log(table.sight, checks.whole("round", intent.get("round", latest), 1, latest))


def _code(table: Controller, intent: Intent) -> object:
    # The code names every hand.
    table.note_aid()
    return position_code(table.live.match)


def _hint(table: Controller, intent: Intent) -> object:
    hint = table.hint()
    return {"cards": hint.move and texts(hint.move.cards), "text": str(hint)}


def _analyse(table: Controller, intent: Intent) -> object:
    analysis = coach.analysis(table.game)
    table.note_aid()
    return analysis


def _review(table: Controller, intent: Intent) -> object:
    live = table.live
    live.reviewer = coach.reviewer_for(live.game, live.seating.people[0], live.reviewer)
    return coach.reviewed(live.reviewer, intent.get("index"))


_COMMANDS: dict[str, Handler] = {
    "play": _play,
    "pass": lambda table, _: _move(table, PASS),
    "deal": _deal,
    "set": _set,
    "seek": _seek,
    "next_round": lambda table, _: table.live.go_to(table.live.match.next_round()),
    "end_match": _end_match,
    "play_again": lambda table, _: table.show(Game(table.options.rules)),
    "new_match": _open_setup,
    "resume": _resume,
    "close_setup": lambda table, _: table.close_setup(),
    "uncover": _uncover,
    "step": lambda table, _: table.step(),
    "undo": lambda table, _: table.undo(),
    "back": _turn_page,
    "next": _turn_page,
    "retry": _turn_page,
}
_QUESTIONS: dict[str, Handler] = {
    "rules": _rules,
    "standings": _standings,
    "log": _log,
    "timeline": lambda table, _: answers.lines(table.live.timeline),
    "code": _code,
    "hint": _hint,
    "analyse": _analyse,
    "review": _review,
}
# The others work only while the snapshot's `can` offers them.
_ALWAYS = {"play", "pass", "deal", "set", "seek", "rules", "standings", "log", "timeline", "code"}
