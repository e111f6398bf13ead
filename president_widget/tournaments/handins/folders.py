"""Go through a class's folder, and give each item's bot or the reason that it has none."""

import re
from pathlib import Path
from typing import NamedTuple

from ... import words
from ...errors import PresidentError, RecordError
from .archives import Scratch
from .choosing import ChosenFile, choose
from .files import MAX_FILES, listed
from .origins import Origin

_ENDINGS = re.compile(r"(\.(pyw?|ipynb|json|txt|zip|tgz|tar|gz|bz2|xz|rar|7z))+$", re.IGNORECASE)


class HandIn(NamedTuple):
    path: Path
    choice: ChosenFile | None
    reason: str = ""  # Why there is no choice.
    is_helper: bool = False


def name_of_item(path: Path) -> str:
    if path.is_dir():
        return path.name
    return path.stem if path.suffix.lower() == ".py" else _ENDINGS.sub("", path.name)


def hand_ins(folder: Path, scratch: Scratch) -> list[HandIn]:
    """Code without a `bot` is an entry that will fail to load, unless it belongs to another."""
    paths = listed(folder)
    if len(paths) > MAX_FILES:
        raise PresidentError(f"{folder} holds more than the limit of {MAX_FILES:,} items.")
    found = [_hand_in(path, scratch) for path in paths]
    loose = [each.choice for each in found if each.choice and each.choice.script.path == each.path]
    return [_among(each, loose) for each in found]


def _hand_in(path: Path, scratch: Scratch) -> HandIn:
    if path.name.startswith("."):
        return HandIn(path, None, "It is hidden.", is_helper=True)
    try:
        return HandIn(path, choose(path, scratch))
    except RecordError as refusal:
        return HandIn(path, None, str(refusal))


def _among(hand_in: HandIn, loose: list[ChosenFile]) -> HandIn:
    """The files that lie loose in the folder may be each other's helpers and trials."""
    path, choice = hand_in.path, hand_in.choice
    if choice is None:
        users = [e.file for e in loose if any(f.split("/")[0] == path.name for f in e.files)]
        return _helper(path, users) if users else hand_in
    script = choice.script
    if script.origin > Origin.BUILT_IN:
        return hand_in
    users = [each.file for each in loose if name_of_item(path) in each.script.modules]
    if users and not script.origin:
        return _helper(path, users)
    if path.name == "__init__.py":
        return HandIn(path, None, "It has no bot.", is_helper=True)
    for other in loose:
        stem = other.script.path.stem
        takes_its_bot = f"{stem}.*" in script.imports and script.cells is None
        if other.script.origin > Origin.BUILT_IN and stem in script.modules and not takes_its_bot:
            return HandIn(path, None, f"It has no bot of its own, and tries out {other.file}.")
    return hand_in


def _helper(path: Path, users: list[str]) -> HandIn:
    return HandIn(path, None, f"It is a helper of {words.listed(users[:3])}.", is_helper=True)
