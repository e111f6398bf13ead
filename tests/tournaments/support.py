"""Entries as files, and tournaments in which nobody runs out of time on a busy machine."""

from textwrap import dedent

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
    return list(result._journal)
