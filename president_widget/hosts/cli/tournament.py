"""Rank a folder of bots, and write the results as a page and for a grade book."""

import signal
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from warnings import warn

from ...errors import PresidentError, RecordError
from ...files import explaining
from . import INTERRUPTED
from .terms import add_terms, command_in, terms_in

PAGE, GRADES = "results.html", "ranking.csv"


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("entries", nargs="*", metavar="FOLDER", help="of hand-ins, or a zip file of them, or files")
    add(
        "--command",
        nargs=2,
        action="append",
        default=[],
        metavar=("NAME", "COMMAND"),
        help='one more entry, such as: cy "node cy.js"',
    )
    add("--yardsticks", default="", metavar="BOTS", help="built-in bots to rank, as in lowest,hard")
    add_terms(parser, deals="500")
    add("--jobs", type=int, metavar="N", help="the number of workers (one for each core, up to 4)")
    add("--out", type=Path, default="results", metavar="FOLDER", help="for the results (results)")
    earlier = parser.add_mutually_exclusive_group().add_argument
    earlier("--resume", action="store_true", help="go on with the tournament in that folder")
    earlier("--replace", action="store_true", help="start anew, and replace it")


def run(arguments: Namespace) -> int:
    from ...tournaments.saved import FILE_NAME
    from ..tournaments import run_tournament

    out: Path = arguments.out.expanduser()
    commands = [{name: command_in(command)} for name, command in arguments.command]
    if not arguments.entries and not commands:
        raise PresidentError("Name the folder of entries, as in: president tournament submissions")
    _make_ready(out, () if arguments.resume or arguments.replace else (FILE_NAME, GRADES, PAGE))
    with _termination_as_interrupt():
        result = run_tournament(
            [*arguments.entries, *commands],
            yardsticks=arguments.yardsticks.replace(",", " ").split(),
            jobs=arguments.jobs,
            resume=out / FILE_NAME if arguments.resume else None,
            save=out / FILE_NAME,
            progress=True,
            terms=terms_in(arguments),
        )
    rounds = _written(result.save, out / FILE_NAME)
    grades = _written(result.to_csv, out / GRADES)
    page = _written(result.export_html, out / PAGE)
    print(result)
    print(f"\nOpen {page}. Beside it are {grades.name} and {rounds.name}, which has every round.")
    if result.interrupted:
        print("To go on, give the same command with --resume.")
    return INTERRUPTED if result.interrupted else 0


def _written(write: Callable[[Path], object], path: Path) -> Path:
    """Under a new name if need be: Windows cannot replace a file that Excel has open."""
    try:
        write(path)
    except RecordError as error:
        others = (path.with_stem(f"{path.stem} ({number})") for number in count(2))
        path = next(other for other in others if not other.exists())
        write(path)
        warn(f"{error} It may be open elsewhere, so the new one is {path.name}.", stacklevel=1)
    return path


def _make_ready(out: Path, must_be_new: tuple[str, ...]) -> None:
    """Before the run, so that its results are not lost for want of a place."""
    with explaining(f"Cannot write in {out}: "):
        out.mkdir(parents=True, exist_ok=True)
        TemporaryFile(dir=out).close()
    for name in must_be_new:
        if (out / name).exists() and not _has_no_deal(out / name):
            raise RecordError(
                f"{out / name} exists. Add --resume to go on with that tournament, "
                "--replace to start anew, or --out with another folder."
            )


def _has_no_deal(path: Path) -> bool:
    """As a run leaves it that was stopped at once, to put the folder of entries right."""
    from ...tournaments import saved

    with suppress(RecordError):
        return not saved.load(path).dealt
    return False


@contextmanager
def _termination_as_interrupt() -> Iterator[None]:
    """A job that a scheduler ends keeps its finished deals too."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
