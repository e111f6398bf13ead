"""Entries as files, and tournaments in which nobody runs out of time on a busy machine."""

import json
from io import BytesIO
from textwrap import dedent
from time import monotonic, sleep
from zipfile import ZIP_DEFLATED, ZipFile

import psutil

from president_widget import tournament

FIRST = "def bot(view):\n    return view.legal_moves[0]\n"
RANDOM = "import random\ndef bot(view):\n    return random.choice(view.legal_moves)\n"
PATIENT = {"seconds": 30, "seed": 1, "jobs": 1, "progress": False}


def folder_of(folder, **sources):
    folder.mkdir(exist_ok=True)
    for name, source in sources.items():
        (folder / f"{name}.py").write_text(dedent(source), encoding="utf-8")
    return folder


def play(entries, rules=None, **options):
    return tournament(entries, rules, **{"deals": 2, **PATIENT, **options})


def rounds_of(result):
    return list(result._book)


def write(folder, files):
    """Texts or bytes, by their paths."""
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def as_bytes(content):
    return content if isinstance(content, bytes) else dedent(content).encode()


def zipped(files):
    with ZipFile(data := BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, as_bytes(content))
    return data.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": dedent(cell).splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "def bot("}, *code]})


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until(condition):
    deadline = monotonic() + 60
    while not condition():
        assert monotonic() < deadline
        sleep(0.05)
