"""The command line: `president COMMAND`.

Each command is a module with `add_arguments(parser)` and `run(arguments)`, which gives the exit
code. Its docstring is its help. It imports what it needs inside `run`, so that `--help` is quick.
"""

import argparse
import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from ... import __version__
from ...errors import PresidentError

COMMANDS = ("serve", "tournament", "check")
REFUSED, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command that `argv` names, and give its exit code."""
    # A pipe on Windows has no "≈", nor the letters of every name.
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    arguments = _parser().parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.showwarning = _say
            code: int = arguments.run(arguments)
    except PresidentError as error:
        _say(error)
        return REFUSED
    except KeyboardInterrupt:
        return INTERRUPTED
    return code


def _say(message: object, *_: object, **__: object) -> None:
    print("president:", *str(message).split(), file=sys.stderr)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("president", description="The card game President.")
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name in COMMANDS:
        module = import_module(f"{__name__}.{name}")
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
