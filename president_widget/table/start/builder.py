"""The rule builder. Each of its menus gives a part of a `When`'s data, and the page joins them."""

from collections.abc import Iterator
from typing import Any

from ... import words
from ...cards import Deck
from ...rules.effects import (
    Allow,
    Clear,
    Demote,
    Discard,
    Effect,
    Forbid,
    Give,
    Lock,
    Reverse,
    Revolution,
    Skip,
)
from ...rules.when import When
from .draft import DraftOptions

_WELL_KNOWN = {
    "5 skips": When("5", then=Skip()),
    "7 gives": When("7", then=Give()),
    "8 clears": When("8", then=Clear()),
    "9 turns the direction": When("9", then=Reverse()),
    "10 discards": When("10", then=Discard()),
    "Jack reverses until clear": When("J", then=Revolution(until="clear")),
    "2 beats any pile": When("2", leading=False, then=[Allow(any_size=True), Clear()]),
    "No finishing on a 2": When("2", going_out=True, then=Demote()),
}
_MOMENTS = {
    "at any time": {},
    "as a lead": {"leading": True},
    "as an answer": {"leading": False},
    "to go out": {"going_out": True},
    "under a revolution": {"reversed": True},
}
_EFFECTS: dict[str, Effect] = {
    "give cards": Give(),
    "discard cards": Discard(),
    "clear the pile": Clear(),
    "skip the next player": Skip(),
    "turn the direction": Reverse(),
    "reverse the ranks until clear": Revolution(until="clear"),
    "reverse the ranks for the round": Revolution(),
    "lock the suits": Lock(),
    "beat any pile of its size": Allow(),
    "beat any pile at all": Allow(any_size=True),
    "take the worst place": Demote(),
    "refuse the play": Forbid("A house rule forbids that play."),
}


def menus(draft: DraftOptions) -> dict[str, Any]:
    effects = {
        label: {"then": When(then=effect).to_data()["then"]}
        for label, effect in _EFFECTS.items()
        if draft.deck.key == "standard" or effect != Lock()
    }
    return {
        "known": [
            {"label": label, "help": when.describe(draft.deck.key), "rule": when.to_data()}
            for label, when in _WELL_KNOWN.items()
            if set(when.rank) <= set(draft.deck.ranks)
        ],
        "menus": [
            _menu("When", "Which play", dict(_plays(draft)), first="a 7"),
            _menu("is played", "At what moment", _MOMENTS),
            _menu("then", "What happens", effects),
        ],
    }


def name_of(when: When, deck: Deck) -> str:
    return next((name for name, it in _WELL_KNOWN.items() if it == when), when.describe(deck.key))


def _plays(draft: DraftOptions) -> Iterator[tuple[str, dict[str, Any]]]:
    for rank in sorted({card.rank for card in draft.cards}):
        yield words.of_rank(1, rank), {"rank": [str(rank)]}
    for size in range(1, 5):
        yield words.set_of(size), {"kind": ["set"], "size": [size]}
    if draft.values["runs"] != "no":
        yield "a run", {"kind": ["run"]}
    if draft.values["multi_runs"] != "no":
        yield "a run of sets", {"kind": ["multi_run"]}
    yield "anything", {}


def _menu(before: str, label: str, parts: dict[str, Any], first: str = "") -> dict[str, Any]:
    choices = [{"label": text, "part": part} for text, part in parts.items()]
    return {
        "before": before,
        "label": label,
        "choices": choices,
        "first": first or next(iter(parts)),
    }
