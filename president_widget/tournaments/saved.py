"""Save and load a tournament as lines of JSON. docs/formats.md describes the file."""

import json
import re
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from itertools import islice
from os import PathLike
from typing import Any

from .. import checks
from ..errors import RecordError
from ..files import (
    MAX_DEPTH,
    as_path,
    check_format,
    explaining,
    is_folder,
    parse_within,
    whole_file,
)
from ..game.match_file import rules_data, rules_from_data
from .entries.entrants import MAX_ENTRIES, Listing
from .entries.protocol import MAX_TEXT, as_line
from .handins.choosing import MAIN
from .players import KINDS, Failure
from .scorebook import (
    MAX_DEALS,
    MAX_SEED,
    Head,
    Line,
    PlayedDeal,
    Restart,
    Retirement,
    Round,
    Scorebook,
    terms_of,
)

FORMAT = 2
KIND = "tournament"
# In the folder that `president tournament` writes.
FILE_NAME = "tournament.jsonl"
MAX_LINE = 4_000_000
_MAX_NUMBER = 10**12

_Objects = Iterator[tuple[int, dict[str, Any]]]  # Each after its line's number.


def save(book: Scorebook, path: str | PathLike[str]) -> None:
    terms, seed, deals, entries, files, founders, left_out = book.head
    head = {
        "format": FORMAT,
        "kind": KIND,
        "rules": rules_data(terms.rules),
        "seconds": terms.seconds,
        "memory": terms.memory,
        "seed": str(seed),
        "deals": deals,
        "entries": len(entries),
        "founders": founders,
        "left_out": len(left_out),
    }
    listings = [_listing_data(e) | {"files": sums} for e, sums in zip(entries, files, strict=True)]
    with whole_file(path) as file:
        file.writelines(map(as_line, [head, *listings, *map(_listing_data, left_out)]))
        file.writelines(lines_of(book))


def lines_of(lines: Iterable[Line]) -> Iterator[bytes]:
    return (as_line(_data(line)) for line in lines)


def load(path: str | PathLike[str]) -> Scorebook:
    if is_folder(path):
        path = as_path(path) / FILE_NAME
    with checks.located(f"Cannot open {path}", RecordError), explaining():
        try:
            with as_path(path).open(encoding="utf-8-sig") as file:
                return _read(file)
        except UnicodeDecodeError as error:
            raise RecordError("It is not UTF-8 text. Save the file as UTF-8.") from error


def _read(file: TextIOWrapper) -> Scorebook:
    _, top = next(_objects(file, 1, may_be_cut=False), (1, {}))
    if top.get("kind") != KIND:
        raise RecordError("It is not a saved tournament.")
    check_format(top.get("format"), FORMAT)
    is_old = top["format"] == 1
    objects = _objects(file, 2, may_be_cut=not is_old)
    book = Scorebook(_head(*(_migrated(top) if is_old else (top, objects))))

    def lines() -> Iterator[Line]:
        count = dealt = 0
        for count, (number, data) in enumerate(objects, 1):  # noqa: B007
            with checks.located(f"Line {number}"):
                line = _line({"deal": dealt} | data if is_old else data, book.head)
                if isinstance(line, PlayedDeal) and line.number != dealt:
                    raise RecordError(f"It has deal {line.number}, where deal {dealt} belongs.")
            dealt += isinstance(line, PlayedDeal)
            yield line
        if is_old and count != top.get("lines"):
            raise RecordError("It has not as many lines as its first says, so it is incomplete.")

    book.add(lines())
    return book


def _objects(file: TextIOWrapper, first: int, may_be_cut: bool) -> _Objects:
    """If it `may_be_cut`, a last line that a kill left unfinished is passed over."""
    for number, text in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), first):
        if len(text) > MAX_LINE:
            raise RecordError(f"Line {number} is longer than {MAX_LINE:,} characters.")
        if text.strip():
            problem = f"Line {number} is not one whole JSON object, as in a saved tournament."
            try:
                data = parse_within(MAX_DEPTH, json.loads, text, lambda _: problem)  # noqa: B023
            except RecordError:
                if may_be_cut and not text.endswith("\n"):
                    return
                raise
            if not isinstance(data, dict):
                raise RecordError(problem)
            yield number, data


def _data(line: Line) -> dict[str, Any]:
    if isinstance(line, Restart):
        return {"restart": line.entry}
    if isinstance(line, Retirement):
        return line._asdict()
    rounds = [
        {key: value for key, value in played._asdict().items() if value != []}
        for played in line.rounds
    ]
    return {"deal": line.number, "table": line.table, "rounds": rounds}


def _listing_data(listing: Listing) -> dict[str, Any]:
    name, item, file, note, is_ranked = listing
    return {"name": name, "item": item, "file": file, "note": note, "ranked": is_ranked}


def _migrated(top: dict[str, Any]) -> tuple[dict[str, Any], _Objects]:
    """Format 1 has its entries in the first line, each with the checksum of one file, or 0."""
    names = checks.json_list("names", top.get("names"))
    ranked = checks.whole("ranked", top.get("ranked"), 1, len(names))
    sums = _numbers("checksums", top.get("checksums"), 0, 2**32, len(names))
    listings = (
        _listing_data(Listing(name, is_ranked=index < ranked)) | {"files": {MAIN: n} if n else {}}
        for index, (name, n) in enumerate(zip(names, sums, strict=True))
    )
    counts = {"entries": len(names), "founders": len(names), "left_out": 0}
    return top | counts, ((1, listing) for listing in listings)


def _head(data: dict[str, Any], objects: _Objects) -> Head:
    seed, fields = data.get("seed"), checks.json_object("rules", data.get("rules"))
    terms = terms_of(rules_from_data(fields), data.get("seconds"), data.get("memory"))
    if not isinstance(seed, str) or not re.fullmatch("[0-9]{1,78}", seed):
        checks.refuse("seed", "a whole number, written as text", seed)
    size = checks.whole("entries", data.get("entries"), terms.rules.players, MAX_ENTRIES)
    total = size + checks.whole("left_out", data.get("left_out"), 0, _MAX_NUMBER)
    listings, files = [], []
    for number, line in islice(objects, total):
        with checks.located(f"Line {number}"):
            listings.append(_listing(line))
            files.append(checks.json_object("files", line.get("files", {})))
    if len(listings) < total:
        raise RecordError("It has not as many entries as its first line says, so it is incomplete.")
    entries = listings[:size]
    if len({entry.name for entry in entries}) < size or not any(e.is_ranked for e in entries):
        checks.refuse("The entries", "of different names, and not all unranked", entries)
    return Head(
        terms,
        checks.whole("seed", int(seed), 0, MAX_SEED),
        checks.whole("deals", data.get("deals"), 1, MAX_DEALS),
        tuple(entries),
        tuple(files[:size]),
        checks.whole("founders", data.get("founders"), terms.rules.players, size),
        tuple(listings[size:]),
    )


def _listing(data: dict[str, Any]) -> Listing:
    [name] = checks.names([data.get("name")], 1)
    item, file, note = (_text(key, data.get(key)) for key in ("item", "file", "note"))
    return Listing(name, item, file, note, checks.switch("ranked", data.get("ranked")))


def _line(data: dict[str, Any], head: Head) -> Line:
    if "table" in data:
        return _deal(data, head)
    key = "restart" if "restart" in data else "entry"
    entry, fault = checks.whole(key, data.get(key), 0, len(head.entries) - 1), data.get("fault")
    if key == "restart":
        return Restart(entry)
    return Retirement(
        entry, _text("why", data.get("why")), None if fault is None else _failure(fault)
    )


def _deal(data: dict[str, Any], head: Head) -> PlayedDeal:
    seats = head.terms.rules.players
    table = _numbers("table", data["table"], 0, len(head.entries) - 1, seats)
    if len(set(table)) < seats:
        checks.refuse("table", "different entries", table)
    rounds = checks.row("rounds", data.get("rounds"), seats, "round", lambda _, r: _round(r, seats))
    return PlayedDeal(checks.whole("deal", data.get("deal"), 0, _MAX_NUMBER), tuple(table), rounds)


def _round(data: object, seats: int) -> Round:
    if not isinstance(data, dict) or not isinstance(data.get("moves"), str):
        checks.refuse("A round", "an object with its moves as text", data)
    last, faults = data["moves"].count(","), []
    for fault in checks.json_list("faults", data.get("faults", [])):
        at, seat, failure = checks.row("A fault", fault, 3, "item", lambda _, item: item)
        where = checks.whole("Its move", at, 0, last), checks.whole("Its seat", seat, 0, seats - 1)
        faults.append((*where, _failure(failure)))
    return Round(
        data["moves"],
        tuple(_numbers("places", data.get("places"), 1, seats, seats)),
        tuple(_numbers("points", data.get("points"), -_MAX_NUMBER, _MAX_NUMBER, seats)),
        _numbers("fallbacks", data.get("fallbacks", []), 0, last),
        faults,
    )


def _failure(data: object) -> Failure:
    kind, message, traceback = checks.row("What went wrong", data, 3, "text", _text)
    return Failure(checks.choice("A fault's kind", kind, KINDS), message, traceback)


def _numbers(name: str, value: object, low: int, high: int, size: int | None = None) -> list[int]:
    items = checks.json_list(name, value)
    is_sized = size in (None, len(items))
    if not is_sized or not all(type(item) is int and low <= item <= high for item in items):
        checks.refuse(name, f"{size or 'some'} whole numbers from {low:,} to {high:,}", value)
    return items


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        checks.refuse(name, "text", value)
    return checks.sendable(value[:MAX_TEXT])
