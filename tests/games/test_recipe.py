"""Each test fails when a new field of Rules misses a step of "Add a house rule" in the docs."""

from dataclasses import fields
from pathlib import Path
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, Rules, RulesError, bots
from tests.engine.support import advance

DEFAULTS = {field.name: field.default for field in fields(Rules)}
OF_PLAY = [name for name in DEFAULTS if name not in ("rounds", "titles", "points", "extra")]
DRAWN = [random_rules(Random(seed)) for seed in range(60)]


def with_and_without(name):
    """Pairs of rules that differ in this field alone."""
    for rules in DRAWN:
        try:
            plain = rules.replace(**{name: DEFAULTS[name]})
        except RulesError:
            continue
        if plain != rules:
            yield rules, plain


@pytest.mark.parametrize("name", DEFAULTS)
def test_a_field_has_its_check(name):
    with pytest.raises(RulesError, match=f"{name}.* must be"):
        Rules(**{name: object()})


@pytest.mark.parametrize("name", DEFAULTS)
def test_a_field_has_its_row_in_the_docs(name):
    assert f"\n| `{name}` |" in (Path(__file__).parents[2] / "docs/rules.md").read_text("utf-8")


@pytest.mark.parametrize("name", OF_PLAY)
def test_a_field_is_drawn_in_random_rules(name):
    assert any(getattr(rules, name) != DEFAULTS[name] for rules in DRAWN)


@pytest.mark.parametrize("name", OF_PLAY)
def test_a_field_is_described(name):
    assert any(rules.describe() != plain.describe() for rules, plain in with_and_without(name))


@pytest.mark.parametrize("name", OF_PLAY)
def test_a_field_is_in_force(name):
    def course(rules):
        return [advance(Game(rules, 1), 250, bot).events for bot in (bots.random, bots.lowest)]

    assert any(course(rules) != course(plain) for rules, plain in with_and_without(name))
