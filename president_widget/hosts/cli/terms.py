"""The options that `tournament` and `check` share, so that a student can use the lecturer's."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from typing import Any

from ...errors import PresidentError


def add_terms(parser: ArgumentParser, deals: str) -> None:
    add = parser.add_argument
    add("--rules", help="a preset (classic), or a saved match (.json) whose rules to use")
    add("--players", type=int, metavar="N", help="the seats at a table, if not as in the rules")
    add("--deals", type=int, metavar="N", help=f"played once from every seat ({deals})")
    add("--seconds", type=float, metavar="S", help="the time for a move (0.5)")
    add("--memory", type=int, metavar="MB", help="the memory for an entry (1000)")
    add("--seed", type=int, help="to repeat a run")


def terms_in(arguments: Namespace) -> dict[str, Any]:
    """Those that were given, as keywords."""
    from ...engine.game import Game
    from ...games.rules import as_rules

    terms = {
        name: vars(arguments)[name] for name in ("rules", "deals", "seconds", "memory", "seed")
    }
    if arguments.rules and arguments.rules.lower().endswith(".json"):
        terms["rules"] = Game.load(arguments.rules).rules
    if arguments.players is not None:
        terms["rules"] = as_rules(terms["rules"]).replace(players=arguments.players)
    return {name: value for name, value in terms.items() if value is not None}


def command_in(text: str) -> list[str]:
    try:
        # A backslash in a Windows path escapes nothing.
        return shlex.split(text.replace("\\", "\\\\") if os.name == "nt" else text)
    except ValueError as error:
        raise PresidentError(f"Cannot read the command {text}: {error}.") from error
