"""A playable page: what it opens, and this package in a zip."""

from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ... import checks, words
from ...bots.roster import BOTS
from ...errors import PresidentError
from ...game import match_file
from ...game.game import Game
from ...lessons import Lesson
from ...lessons.lesson import lesson_data
from ...seating import Seats
from ...storage.store import MemoryStore
from ...table.arguments import first_live_game
from ...table.live_game import LiveGame
from ...table.options import DealOptions
from ...words import name_of
from .document import Page, compact, packed
from .previews import lesson_opening, match_opening
from .visit import Plan

# The release that the tests run, from js/package.json.
RUNTIME = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"

_PACKAGE = Path(__file__).parents[2]
_LEFT_BEHIND = {"__pycache__", "static"}


def playable_page(
    subject: object,
    seats: Seats = None,
    names: object = None,
    seed: int | None = None,
    runtime: object = None,
    sections: Mapping[str, str] | None = None,
) -> Page:
    """`sections` are a site's: by a lesson's name, the page's title while that lesson is open."""
    address = _address(RUNTIME if runtime is None else runtime)
    live = first_live_game(subject, seats, names, seed, DealOptions.default(), MemoryStore())
    if isinstance(subject, Lesson):
        course, plan = _course(subject), Plan(lesson=lesson_data(subject))
        label = subject.title if len(course) == 1 else "President: the course"
        openings = [lesson_opening(each, (sections or {}).get(each.name)) for each in course]
    else:
        label, plan = "President", _plan(live, subject, seats is not None, seed is not None)
        openings = [match_opening(plan)]
    data = {
        "id": sha256(compact(plan).encode()).hexdigest()[:12],
        # As text, since JavaScript would round a large seed.
        "plan": compact(plan._asdict()),
        "first": subject.name if isinstance(subject, Lesson) else "",
        "openings": packed(openings),
        "runtime": address,
        "package": b64encode(package_zip()).decode(),
    }
    return Page(label, data, "play", ("table", "worker"))


def package_zip() -> bytes:
    """This package without its front end, but with the course and the bots' weights."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(_PACKAGE.rglob("*")):
            parts = path.relative_to(_PACKAGE).parts
            if path.is_file() and not any(p in _LEFT_BEHIND or p[0] == "." for p in parts):
                # A ZipInfo has a fixed date, so the same export gives the same file.
                entry = ZipInfo("/".join([_PACKAGE.name, *parts]))
                archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue()


def _address(runtime: object) -> str:
    accepted = (
        'the address of a Pyodide folder, such as "https://example.org/pyodide/" or "pyodide/"'
    )
    text = runtime.strip() if isinstance(runtime, str) else ""
    try:
        parts = urlsplit(text)
    except ValueError:
        checks.refuse("runtime", accepted, runtime)
    is_web = parts.netloc if parts.scheme in ("http", "https") else text and not parts.scheme
    if not is_web or parts.query or parts.fragment:
        checks.refuse("runtime", accepted, runtime)
    # Pyodide's own instructions give the address of its script.
    folder, slash, last = text.rpartition("/")
    if last in ("pyodide.js", "pyodide.mjs"):
        return folder + slash or "./"
    return text.removesuffix("/") + "/"


def _plan(live: LiveGame, subject: object, has_seats: bool, has_seed: bool) -> Plan:
    match, seating = live.match, live.seating
    for rule in match_file.coded_rules(match):
        advice = "Write it as a When rule, or export a replay."
        raise _stays(f"The house rule {type(rule).__name__}", advice)
    for seat, player in enumerate(seating.players):
        if callable(player):
            advice = f"Seat {words.listed(list(BOTS), 'or')} there."
            raise _stays(f"The bot {name_of(player)} at seat {seat}", advice)
    plan = Plan(seats=seating.players if has_seats else None, names=seating.given_names)
    if isinstance(subject, Game):
        return plan._replace(match=match_file.to_data(match))
    if subject is None and not has_seed:
        return plan
    seed = match.seed if has_seed else None
    return plan._replace(rules=match_file.rules_data(match.rules), seed=seed)


def _stays(culprit: str, advice: str) -> PresidentError:
    return PresidentError(f"{culprit} is Python code, which cannot go into a page. {advice}")


def _course(lesson: Lesson) -> list[Lesson]:
    """The lessons that a page offers: a built-in one brings the course along."""
    names = Lesson.names() if lesson.name in Lesson.names() else [lesson.name]
    return [lesson if name == lesson.name else Lesson.load(name) for name in names]
