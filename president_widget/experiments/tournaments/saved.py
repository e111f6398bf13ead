"""A saved tournament: a journal as lines of JSON. docs/formats.md describes it."""

import json
import re
from collections.abc import Iterator
from io import TextIOWrapper
from itertools import chain
from os import PathLike
from typing import Any

from ... import checks
from ...engine.records import rules_data, rules_from_data
from ...engine.records.files import as_path, check_format, is_folder, parse_within, whole_file
from ...errors import RecordError
from .entries.field import MAX_ENTRIES
from .entries.protocol import MAX_TEXT, as_line
from .journal import MAX_DEALS, MAX_SEED, Deal, Head, Journal, Line, Retirement, Round, terms_of
from .players import KINDS, Slip

FORMAT = 1
KIND = "tournament"
# In the folder that `president tournament` writes.
FILE_NAME = "tournament.jsonl"
MAX_LINE = 4_000_000
_MAX_NUMBER = 10**12
_MAX_DEPTH = 20


def save(journal: Journal, path: str | PathLike[str]) -> None:
    terms, seed, deals, names, ranked, checksums = journal.head
    head = {
        "format": FORMAT,
        "kind": KIND,
        "rules": rules_data(terms.rules),
        "seconds": terms.seconds,
        "memory": terms.memory,
        "seed": str(seed),
        "deals": deals,
        "names": names,
        "ranked": ranked,
        "checksums": checksums,
        "lines": len(journal),
    }
    with whole_file(path) as file:
        file.writelines(map(as_line, chain([head], map(_data, journal))))


def load(path: str | PathLike[str]) -> Journal:
    if is_folder(path):
        path = as_path(path) / FILE_NAME
    with checks.located(f"Cannot open {path}", RecordError):
        try:
            with as_path(path).open(encoding="utf-8-sig") as file:
                return _read(file)
        except OSError as error:
            raise RecordError(f"{error.strerror}.") from error
        except UnicodeDecodeError as error:
            raise RecordError("It is not UTF-8 text. Save the file as UTF-8.") from error


def _read(file: TextIOWrapper) -> Journal:
    objects = _objects(file)
    _, top = next(objects, (1, {}))
    journal = Journal(_head(top))

    def lines() -> Iterator[Line]:
        for number, data in objects:
            with checks.located(f"Line {number}"):
                line = _line(data, journal.head)
            yield line

    journal.add(lines())
    if len(journal) != top.get("lines"):
        raise RecordError("It has not as many lines as its first says, so it is incomplete.")
    return journal


def _objects(file: TextIOWrapper) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, text in enumerate(iter(lambda: file.readline(MAX_LINE + 1), ""), 1):
        if len(text) > MAX_LINE:
            raise RecordError(f"Line {number} is longer than {MAX_LINE:,} characters.")
        if text.strip():
            problem = f"Line {number} is not one whole JSON object, as in a saved tournament."
            data = parse_within(_MAX_DEPTH, json.loads, text, lambda _: problem)  # noqa: B023
            if not isinstance(data, dict):
                raise RecordError(problem)
            yield number, data


def _data(line: Line) -> dict[str, Any]:
    if isinstance(line, Retirement):
        return line._asdict()
    rounds = [
        {key: value for key, value in played._asdict().items() if value != []}
        for played in line.rounds
    ]
    return {"table": line.table, "rounds": rounds}


def _head(data: dict[str, Any]) -> Head:
    if data.get("kind") != KIND:
        raise RecordError("It is not a saved tournament.")
    check_format(data.get("format"), FORMAT)
    seed, names = data.get("seed"), checks.json_list("names", data.get("names"))
    fields = checks.json_object("rules", data.get("rules"))
    terms = terms_of(rules_from_data(fields), data.get("seconds"), data.get("memory"))
    if not isinstance(seed, str) or not re.fullmatch("[0-9]{1,78}", seed):
        checks.refuse("seed", "a whole number, written as text", seed)
    size = checks.whole("The number of names", len(names), terms.rules.players, MAX_ENTRIES)
    if len(set(checks.names(names, size))) < size:
        checks.refuse("names", "all different", names)
    return Head(
        terms,
        checks.whole("seed", int(seed), 0, MAX_SEED),
        checks.whole("deals", data.get("deals"), 1, MAX_DEALS),
        checks.names(names, size),
        checks.whole("ranked", data.get("ranked"), 1, size),
        tuple(_numbers("checksums", data.get("checksums"), 0, 2**32, size)),
    )


def _line(data: dict[str, Any], head: Head) -> Line:
    if "table" in data:
        return _deal(data, head)
    entry, fault = checks.whole("entry", data.get("entry"), 0, head.ranked - 1), data.get("fault")
    return Retirement(entry, _text("why", data.get("why")), None if fault is None else _slip(fault))


def _deal(data: dict[str, Any], head: Head) -> Deal:
    seats = head.terms.rules.players
    table = _numbers("table", data["table"], 0, len(head.names) - 1, seats)
    if len(set(table)) < seats:
        checks.refuse("table", "different entries", table)
    rounds = checks.row("rounds", data.get("rounds"), seats, "round", lambda _, r: _round(r, seats))
    return Deal(tuple(table), rounds)


def _round(data: object, seats: int) -> Round:
    if not isinstance(data, dict) or not isinstance(data.get("moves"), str):
        checks.refuse("A round", "an object with its moves as text", data)
    last, faults = data["moves"].count(","), []
    for fault in checks.json_list("faults", data.get("faults", [])):
        at, seat, slip = checks.row("A fault", fault, 3, "item", lambda _, item: item)
        where = checks.whole("Its move", at, 0, last), checks.whole("Its seat", seat, 0, seats - 1)
        faults.append((*where, _slip(slip)))
    return Round(
        data["moves"],
        tuple(_numbers("places", data.get("places"), 1, seats, seats)),
        tuple(_numbers("points", data.get("points"), -_MAX_NUMBER, _MAX_NUMBER, seats)),
        _numbers("fallbacks", data.get("fallbacks", []), 0, last),
        faults,
    )


def _slip(data: object) -> Slip:
    kind, message, traceback = checks.row("What went wrong", data, 3, "text", _text)
    return Slip(checks.choice("A fault's kind", kind, KINDS), message, traceback)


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
