"""Work out whose each file is, and which of a learner's files counts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple
from unicodedata import category, normalize

from .marking import MarkedFile, some_of

# In a large class, two learners may well make fewer moves than this in the very same seconds.
_TELLING_TRAIL = 5


class LearnerRow(NamedTuple):
    """A learner's row: the file that counts, and what the teacher should know of it."""

    file: MarkedFile
    notes: list[str]


def entries_by_name(files: Iterable[MarkedFile]) -> dict[str, LearnerRow]:
    """In the order of the alphabet. Where there is doubt, files keep rows of their own."""
    groups = _by_learner(sorted(files, key=_merit, reverse=True))
    named = dict(zip(_distinct([*map(_name_of, groups)]), groups, strict=True))
    likenesses = _likenesses(named)
    return {
        name: LearnerRow(named[name][0], [*_notes_on(named[name]), *likenesses[name]])
        for name in sorted(named, key=lambda name: normalize("NFD", _folded(name)))
    }


def _distinct(names: Sequence[str]) -> Iterator[str]:
    """A second Ada becomes "Ada (2)"."""
    taken, seen = {*map(_folded, names)}, set()
    for name in names:
        if _folded(name) in seen:
            name = next(f"{name} ({n})" for n in count(2) if _folded(f"{name} ({n})") not in taken)
            taken.add(_folded(name))
        seen.add(_folded(name))
        yield name


def _merit(file: MarkedFile) -> tuple[int, tuple[tuple[str, str], ...]]:
    """Of files with one score, the later counts."""
    return len(file.solved), file.trail[-1:]


def _by_learner(files: Sequence[MarkedFile]) -> list[list[MarkedFile]]:
    groups: dict[object, list[list[MarkedFile]]] = defaultdict(list)
    names = {file.account: file.name for file in reversed(files) if file.account and file.name}
    for file in files:
        name = file.name or (file.account and names.get(file.account))
        namesakes = groups[_folded(name or ""), file.account]
        if own := next((group for group in namesakes if _belongs(file, group)), None):
            own.append(file)
        else:
            namesakes.append([file])
    return [group for namesakes in groups.values() for group in namesakes]


def _belongs(file: MarkedFile, group: Sequence[MarkedFile]) -> bool:
    """Whether a file is by the learner of a group, given that its name and account are theirs."""
    if file.account or not file.name:
        return bool(file.account)
    attempts = {attempt for other in group for attempt in other.trail}
    return not file.trail or not attempts or not attempts.isdisjoint(file.trail)


def _name_of(group: Sequence[MarkedFile]) -> str:
    best = group[0]
    stand_in = best.account.name if best.account else str(best.path.with_suffix(""))
    return next((file.name for file in group if file.name), stand_in)


def _notes_on(group: Sequence[MarkedFile]) -> list[str]:
    best, *others = group
    notes = list(best.notes)
    if not any(file.name for file in group):
        source = "the platform's" if best.account else "the file's own"
        notes.append(f"It has no learner's name in it, so this is {source}.")
    for other in others:
        spelt = f" as {other.name}" if other.name not in (None, _name_of(group)) else ""
        score = len(other.solved) / len(other.steps)
        notes.append(f"Also handed in{spelt}: {other.path}, with {score:.0%}.")
    return notes


def _likenesses(groups: dict[str, list[MarkedFile]]) -> dict[str, list[str]]:
    """For each row, a note on each thing that it shares with other rows."""
    alike: dict[tuple[str, object], list[str]] = defaultdict(list)
    for label, group in groups.items():
        best = group[0]
        alike["The same name as {}. Is it another learner?", _folded(_name_of(group))].append(label)
        if best.account:
            alike["From the same account as {}.", best.account].append(label)
        if len(best.trail) >= _TELLING_TRAIL:
            alike["The same moves at the same times as {}.", best.trail].append(label)
    notes = defaultdict(list)
    for (note, _), labels in alike.items():
        for label in labels:
            if others := [other for other in labels if other != label]:
                notes[label].append(note.format(some_of(others)))
    return notes


def _folded(name: str) -> str:
    """Without its letter case, or the marks of no width that come with pasted text."""
    visible = "".join(char for char in name if category(char) != "Cf")
    return normalize("NFKC", visible).casefold().strip()
