"""`export_html`: which kind of page a call asks for, and its file."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from warnings import warn

from ... import checks
from ...errors import PresidentError, RecordError
from ...files import as_path, write_whole
from ...game.game import Game, match_of
from ...lessons import Lesson, fields
from ...rules.rules import Rules
from ...seating import Seats
from .document import GENERATOR
from .playable import playable_page
from .replay import replay_page


def export_html(
    game: Game | Rules | Lesson | str | None,
    path: str | PathLike[str],
    *,
    playable: bool = False,
    title: str | None = None,
    names: Sequence[str] | None = None,
    viewer: int | None = None,
    comments: Mapping[int, str] | None = None,
    seats: Seats = None,
    seed: int | None = None,
    runtime: str | None = None,
) -> Path:
    """Write a web page that needs no notebook, and return its path.

    By default it is a replay of a game, in one file that needs no network. It holds every hand,
    or only what the seat `viewer` saw. `comments` are texts by index in `game.history`.

    With `playable=True` it is a table to play on, given what `Table` takes: a game, rules, a
    preset's name, a lesson or None for the start screen, with `seats` and `seed`. The page loads
    Python from `runtime`, the address of a Pyodide folder, which is a public one by default.

    An earlier page at `path` is replaced. Any other file there is kept, and the call refused.
    """
    if not isinstance(game, Game | Rules | Lesson | str | None):
        accepted = "a Game (such as table.game), Rules, a preset's name or a Lesson"
        checks.refuse("What a page shows", accepted, game)
    if title is not None:
        title = fields.text("title", title, fields.MAX_NAME)
    if checks.switch("playable", playable):
        _refuse_any(
            "a replay, so leave it out of a playable page", viewer=viewer, comments=comments
        )
        page = playable_page(game, seats, names, seed, runtime)
        if isinstance(game, Lesson):
            _warn_of_faults(game)
    elif isinstance(game, Game):
        _refuse_any("a page with playable=True", seats=seats, seed=seed, runtime=runtime)
        page = replay_page(match_of(game), viewer, comments, names)
    else:
        raise PresidentError("Only a Game has a replay. For a page to play on, add playable=True.")
    write_page(path, page.html(title))
    return Path(path).expanduser()


def write_page(path: str | PathLike[str], html: str) -> None:
    """Write a page where there is no file, an empty one or an earlier page."""
    try:
        is_free = not as_path(path).exists() or _is_page(as_path(path))
    except OSError as error:
        raise RecordError(f"Cannot save {path}: {error.strerror}.") from error
    if not is_free:
        raise RecordError(
            f"Cannot save {path}: it exists, and is not an exported page. "
            "Choose another name, or remove it first."
        )
    write_whole(path, html.encode())


def _is_page(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        top = file.read(1024)
    return not top or GENERATOR.encode() in top


def _warn_of_faults(lesson: Lesson) -> None:
    # Not an error: a step that is too large to prove can still be played.
    try:
        lesson.check()
    except PresidentError as faults:
        warn(f"This lesson fails its check:\n{faults}", stacklevel=3)


def _refuse_any(purpose: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise PresidentError(f"The argument {name} is for {purpose}.")
