"""The start screen's choices: the controls that it shows, and the table that they describe."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import checks, words
from ..cards import RANKS, Card
from ..engine.records import rules_data
from ..games.options import DEFAULTS, MAX_PLAYERS, MAX_POINTS, MIN_PLAYERS
from ..games.presets import PRESETS
from ..games.rules import Rules
from .seating import DEFAULT_BOT, Seating

DIFFICULTIES = ("easy", "hard", "expert")
# The difficulty that keeps the bots that a script seated.
AS_SEATED = "as_seated"
_PLACES = ["First", "Second", "Middle", "Second-last", "Last"]
_BLURBS = {
    "classic": "The common game. The President leads, and points decide the match.",
    "scum": "2s take the pile, four of a kind is a bomb, and the Scum leads.",
}


class Options(NamedTuple):
    """All that the start screen decides."""

    rules: Rules
    seating: Seating
    auto_pass: bool

    @classmethod
    def default(cls) -> Options:
        return cls(Rules(), Seating.of(None, None, Rules.players), True)

    def to_data(self) -> dict[str, Any]:
        bots = self.seating.bots or (DEFAULT_BOT,)
        is_offered = bots[0] in DIFFICULTIES and bots.count(bots[0]) == len(bots)
        return rules_data(self.rules) | {
            "preset": preset_of(self.rules),
            "extra": bool(self.rules.extra),
            "people": len(self.seating.people),
            "difficulty": bots[0] if is_offered else AS_SEATED,
            "auto_pass": self.auto_pass,
        }

    def changed(self, data: object) -> Options:
        """These options with someone's choices laid over them."""
        if not isinstance(data, dict):
            checks.refuse("options", "an object", data)
        fields = self.to_data() | data
        del fields["preset"]
        difficulty = checks.choice(
            "difficulty", fields.pop("difficulty"), [*DIFFICULTIES, AS_SEATED]
        )
        auto_pass = checks.switch("auto_pass", fields.pop("auto_pass"))
        people = fields.pop("people")
        fields["extra"] = self.rules.extra if checks.switch("extra", fields["extra"]) else ()
        rules = Rules(**fields)
        seating = self.seating.rearranged(
            rules.players,
            checks.whole("The number of people", people, 0, rules.players),
            None if difficulty == AS_SEATED else difficulty,
        )
        return Options(rules, seating, auto_pass)


def preset_of(rules: Rules) -> str:
    """The preset that these rules resemble most."""
    scum = PRESETS["scum"].fields
    alike = sum(getattr(rules, name) == value for name, value in scum.items())
    return "scum" if 2 * alike > len(scum) else "classic"


def departures(rules: Rules) -> dict[str, object]:
    """The fields, other than `players`, in which these rules differ from their preset."""
    preset = PRESETS[preset_of(rules)].fields
    return {
        name: value
        for name in DEFAULTS
        if name != "players"
        and (value := getattr(rules, name)) != preset.get(name, getattr(Rules, name))
    }


def presets() -> list[dict[str, Any]]:
    return [
        {
            "name": name,
            "label": name.capitalize(),
            "blurb": _BLURBS[name],
            "options": {
                key: value
                for key, value in rules_data(Rules.preset(name)).items()
                if key not in ("players", "extra")
            },
        }
        for name in _BLURBS
    ]


def controls(options: Options) -> list[dict[str, Any]]:
    """The start screen's controls. Values that only a script could set are offered too."""
    rules = options.rules
    difficulties = {name: name.capitalize() for name in DIFFICULTIES}
    if options.to_data()["difficulty"] == AS_SEATED:
        difficulties[AS_SEATED] = "As seated"
    lengths = {n: str(n) for n in sorted({3, 5, 10, rules.rounds or 3})}
    front = [
        _choice("players", "Opponents", {n: str(n - 1) for n in (4, 5, 6)}),
        _choice("difficulty", "Difficulty", difficulties),
        _choice("rounds", "Rounds", {**lengths, None: "Endless"}),
        _switch(
            "equal_rank", "Skip on equal rank", "Matching the pile skips a player.", "no", "skip"
        ),
        _switch("jokers", "Jokers", "Two jokers rank above the 2s.", 0, 2),
        _switch("auto_pass", "Automatic pass", "Pass for me when I cannot play, unless sharing."),
    ]
    if rules.extra:
        names = words.listed([type(rule).__name__ for rule in rules.extra])
        front.append(_switch("extra", "Your own rules", names))
    groups = {"The table": _table(), "Playing": _playing(rules), "Titles": _titles()}
    return front + [field | {"group": name} for name, group in groups.items() for field in group]


def _table() -> list[dict[str, Any]]:
    return [
        _number("players", "Seats", MIN_PLAYERS, MAX_PLAYERS),
        _number("people", "People at this screen", 0, MAX_PLAYERS)
        | {"help": "Several take turns at the screen. With none, you watch the bots."},
        _number("decks", "Decks", 1, 2),
        _number("jokers", "Number of jokers", 0, 4),
        _switch("wild_jokers", "Wild jokers", "Jokers may join cards of another rank.")
        | {"needs": {"key": "jokers", "not": 0}},
    ]


def _playing(rules: Rules) -> list[dict[str, Any]]:
    openers = sorted({Card(name) for name in ("3C", "3D", "3H", "3S", rules.first_lead)})
    return [
        _choice("first_lead", "First lead", {str(c): words.symbols([c]) for c in openers}),
        _choice("later_lead", "Later leads", {"president": "First place", "last": "Last place"}),
        _choice("equal_rank", "Equal rank", {"no": "Refused", "allow": "Allowed", "skip": "Skips"}),
        _choice("passing", "Passing", {"free": "Free", "final": "Final", "one_lap": "One lap"})
        | {"help": "After a pass, come back in, sit the pile out, or have one turn each."},
        _ranks("clearing_ranks", "Ranks that clear the pile"),
        _switch("bombs", "Bombs", "Four of a kind beats any pile and clears it."),
        _switch("larger_sets", "Larger sets", "More cards than the pile's are legal too."),
        _switch("complete_set", "Complete the set", "The fourth card of a rank in a row clears.")
        | {"needs": {"key": "equal_rank", "not": "no"}},
        _switch("revolution", "Revolution", "Four of a kind reverses the ranks."),
    ]


def _titles() -> list[dict[str, Any]]:
    return [
        _ranks("forbidden_finish", "Ranks that may not be your last play"),
        _switch("president_falls", "The President falls", "A President who is not first is last."),
        _list("exchange", "Cards exchanged", ["First and last", "Second and second-last"])
        | {"min": 0, "max": 4},
        _list("titles", "Titles", _PLACES),
        _list("points", "Points", _PLACES) | {"min": -MAX_POINTS, "max": MAX_POINTS},
    ]


def _choice(key: str, label: str, labels: Mapping[Any, str]) -> dict[str, Any]:
    choices = [{"value": value, "label": text} for value, text in labels.items()]
    return {"kind": "choice", "key": key, "label": label, "choices": choices}


def _switch(
    key: str, label: str, text: str, off: object = False, on: object = True
) -> dict[str, Any]:
    return {"kind": "switch", "key": key, "label": label, "help": text, "off": off, "on": on}


def _number(key: str, label: str, low: int, high: int) -> dict[str, Any]:
    return {"kind": "number", "key": key, "label": label, "min": low, "max": high}


def _ranks(key: str, label: str) -> dict[str, Any]:
    return {"kind": "ranks", "key": key, "label": label, "ranks": list(map(str, RANKS))}


def _list(key: str, label: str, labels: list[str]) -> dict[str, Any]:
    return {"kind": "list", "key": key, "label": label, "labels": labels}
