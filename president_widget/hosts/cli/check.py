"""Check that a bot loads, answers in time and makes only legal moves."""

from argparse import ArgumentParser, Namespace

from .terms import add_terms, command_in, terms_in

FAILED = 1


def add_arguments(parser: ArgumentParser) -> None:
    bot = parser.add_mutually_exclusive_group(required=True)
    bot.add_argument(
        "file", nargs="?", metavar="FILE", help="a .py file, notebook, folder or zip file"
    )
    bot.add_argument("--command", help='a bot in another language, such as "node bot.js"')
    add_terms(parser, deals="25")


def run(arguments: Namespace) -> int:
    from ...tournaments.checking import check_bot

    entry = arguments.file if arguments.command is None else command_in(arguments.command)
    check = check_bot(entry, **terms_in(arguments))
    print(check)
    return 0 if check.passed else FAILED
