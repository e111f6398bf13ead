"""A user's bots and rule classes. A stored match only names them, and a cell must supply them."""

from collections.abc import Iterable
from typing import Any, NoReturn

from ... import checks, words
from ...errors import RecordError
from ...game import match_file
from ...game.match import Match
from ...game.view import Bot, View
from ...rules.hooks import HouseRule, as_house_rules, classes_among
from ...rules.rules import Rules
from ...seating import Seating


class OwnCode:
    """What one table has been given, by the names under which it is stored."""

    def __init__(self) -> None:
        self._bots: dict[str, Bot] = {}
        self._rules: dict[str, HouseRule] = {}

    def supply(self, code: Iterable[Any]) -> None:
        """A bot or a rule takes the place of an earlier one with its name."""
        given = list(code)
        rules = as_house_rules("Each rule", [each for each in given if _is_rule(each)])
        bots = [each for each in given if not _is_rule(each)]
        for bot in bots:
            if not callable(bot):
                checks.refuse("What is supplied", "a bot or a HouseRule object", bot)
        self._rules |= {_label(rule): rule for rule in classes_among(rules)}
        self._bots |= _by_name(bots)

    def take_from(self, match: Match, seating: Seating) -> None:
        bots = [p for p in seating.players if callable(p) and not isinstance(p, _StandIn)]
        self.supply([*match_file.coded_rules(match), *bots])

    def lacking(self, data: dict[str, Any], *, needs_bots: bool = True) -> str | None:
        """What a stored match needs and has not been given, as a sentence."""
        bots = [name for name in _names(data, "bots") if needs_bots and name not in self._bots]
        rules = [label for label in _names(data, "rules") if label not in self._rules]
        return _request(bots, rules) if bots or rules else None

    def match(self, data: dict[str, Any], rounds: object) -> Match:
        if lacking := self.lacking(data, needs_bots=False):
            raise RecordError(lacking)
        record, extra = data.get("record"), [self._rules[each] for each in _names(data, "rules")]
        return match_file.from_data(isinstance(record, dict) and record | {"rounds": rounds}, extra)

    def seating(self, data: dict[str, Any], size: int) -> Seating:
        """A bot that is lacking has a stand-in, which says so if it is asked to move."""
        seats = data.get("seats")
        if isinstance(seats, list):
            names = [str(seat.get("bot")) if isinstance(seat, dict) else None for seat in seats]
            seats = [
                seat if name is None else self._bots.get(name) or _StandIn(name)
                for seat, name in zip(seats, names, strict=True)
            ]
        return Seating.of(seats, data.get("names"), size)


def stored(match: Match, seating: Seating) -> dict[str, Any]:
    """All that is stored of a match and its players, but for the rounds."""
    bots = _by_name([player for player in seating.players if callable(player)])
    seats = [
        player if isinstance(player, str) else {"bot": next(n for n in bots if bots[n] is player)}
        for player in seating.players
    ]
    rules = list(dict.fromkeys(map(_label, match_file.coded_rules(match))))
    needs = {"needs": {"bots": list(bots), "rules": rules}} if bots or rules else {}
    head = {"record": match_file.head_data(match), "seats": seats, "names": seating.given_names}
    return head | needs


class _StandIn:
    def __init__(self, name: str) -> None:
        self.__name__ = name

    def __call__(self, view: View) -> NoReturn:
        raise RecordError(f"{_request([self.__name__], [])} Then open the match again.")


def _is_rule(code: object) -> bool:
    return isinstance(code, HouseRule) or (isinstance(code, type) and issubclass(code, HouseRule))


def _label(rule: HouseRule) -> str:
    return str(match_file.rules_data(Rules(extra=[rule]))["extra"][0])


def _by_name(bots: list[Bot]) -> dict[str, Bot]:
    """Different bots with one name, such as two lambdas, are numbered in their order."""
    named: dict[str, Bot] = {}
    for bot in bots:
        name = checks.sendable(words.name_of(bot))
        names = [name, *(f"{name} {number}" for number in range(2, len(bots) + 1))]
        named[next(each for each in names if named.get(each, bot) is bot)] = bot
    return named


def _names(data: dict[str, Any], kind: str) -> list[str]:
    needs = data.get("needs")
    names = needs.get(kind) if isinstance(needs, dict) else None
    return list(map(str, names)) if isinstance(names, list) else []


def _request(bots: list[str], rules: list[str]) -> str:
    needs = [*(f"your bot {name}" for name in bots), *(f"your rule {label}" for label in rules)]
    call = ", ".join([*(name if name.isidentifier() else "..." for name in bots), *rules])
    return f"It needs {words.listed(needs)}. In a cell, run table.supply({call})."
