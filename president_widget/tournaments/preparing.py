"""Check a tournament's settings and entries, and find which deals of an earlier run count."""

import os
from collections.abc import Mapping
from secrets import randbits
from typing import Any
from warnings import warn

from .. import checks, words
from ..errors import PresidentError
from ..rules.rules import as_rules
from .entries.entrants import INSIDE, Entrants, Entry
from .handins.choosing import MAIN
from .scorebook import MAX_DEALS, MAX_SEED, Head, Restart, Scorebook, terms_of
from .totals import Totals

DEALS, SECONDS, MEMORY = 500, 0.5, 1_000


def prepare(
    entrants: Entrants, yardsticks: object, earlier: Scorebook | None, **given: Any
) -> Scorebook:
    """Add the yardsticks, and start a scorebook. What is `given` as None stays as `earlier`."""
    if INSIDE in os.environ:
        raise PresidentError(
            "An entry cannot start a check or a tournament. Take that line out of the file, or "
            'put it under if __name__ == "__main__":'
        )
    old: dict[str, Any] = {"rules": None, "deals": DEALS, "seconds": SECONDS, "memory": MEMORY}
    old["seed"] = randbits(128)
    if earlier is not None:
        old = earlier.head.terms._asdict() | earlier.head._asdict()
    chosen = old | {name: value for name, value in given.items() if value is not None}
    terms = terms_of(as_rules(chosen["rules"]), chosen["seconds"], chosen["memory"])
    entrants.complete(yardsticks, terms.rules, earlier.head.entries if earlier else ())
    head = Head(
        terms,
        checks.whole("seed", chosen["seed"], 0, MAX_SEED),
        checks.whole("deals", chosen["deals"], 1, MAX_DEALS),
        tuple(entry.listing for entry in entrants.entries),
        tuple(entry.files for entry in entrants.entries),
        earlier.head.founders if earlier else len(entrants.entries),
        tuple(entrants.left_out),
    )
    book = _resumed(head, earlier, entrants) if earlier else Scorebook(head)
    for doubt in entrants.doubts:
        warn(doubt, stacklevel=4)
    return book


def _resumed(head: Head, earlier: Scorebook, entrants: Entrants) -> Scorebook:
    old = earlier.head
    if (head.terms, head.seed) != (old.terms, old.seed):
        raise PresidentError("To resume, leave out rules, seconds, memory and seed: they stay.")
    files, changed, counts = list(head.files), {}, Totals(earlier).fault_counts
    for number, (entry, before) in enumerate(zip(entrants.entries, old.files, strict=False)):
        # A file of format 1 knows an entry by its entered file alone, if at all.
        is_whole = bool(old.entries[number].file)
        if changes := _changes(before, entry, with_new=is_whole and bool(counts[number])):
            changed[number] = f"{entry.name} ({', '.join(changes[:3])})"
        elif is_whole:
            files[number] = before
    book = Scorebook(head._replace(files=tuple(files)))
    book.add(earlier)
    book.add(map(Restart, changed))
    if changed:
        entrants.doubts.append(
            f"Changed, and so playing anew: {words.listed([*changed.values()])}."
        )
    if late := head.names[len(old.names) :]:
        entrants.doubts.append(f"New, and so catching up: {words.listed(late)}.")
    return book


def _changes(before: Mapping[str, int], entry: Entry, with_new: bool) -> list[str]:
    """A new file may be a log that the bot wrote. It counts where it may have mended a fault."""
    now = entry.files
    names = {**before, **now} if with_new else before
    main = entry.listing.file.rpartition("/")[2] or "its code"
    return [main if n == MAIN else n for n in names if before.get(n) != now.get(n)]
