"""Every student is ranked on their own bot, and every item in the folder is accounted for."""

import csv
import tarfile
from html import escape
from io import BytesIO

import pytest

from president_widget import PresidentError, Tournament, check_bot
from president_widget.tournaments.handins import archives
from tests.tournaments.support import FIRST, notebook, play, write, zipped

# Its fault shows that this very function was asked.
OWN = "def bot(view):\n    raise ValueError('own')\n"
SAYS = "def bot(view):\n    raise ValueError(WORD)\n"
BOTS = "from president_widget import bots\n"
TRIAL = f"{BOTS}from player import bot as mine\nfor bot in (mine, bots.hard):\n    print(bot)\n"
SETUP = "from setuptools import setup\nsetup()"
LITTER = {"__MACOSX/work/._bot.py": b"\0\5\x16\7", "work/.DS_Store": b"\0"}


def tarred(name, text):
    with tarfile.open(fileobj=(data := BytesIO()), mode="w:gz") as archive:
        (member := tarfile.TarInfo(name)).size = len(text)
        archive.addfile(member, BytesIO(text.encode()))
    return data.getvalue()


# By the file that must be entered, all the files of the hand-in.
ENTERED = {
    "trial/player.py": {"trial/player.py": OWN, "trial/try_it.py": TRIAL},
    "loop/player.py": {"loop/player.py": OWN, "loop/compare.py": TRIAL},
    "rival/player.py": {
        "rival/player.py": OWN,
        "rival/main.py": f"import player\n{BOTS}bot = bots.hard",
        "rival/run.py": "from player import bot",
        "rival/test_player.py": f"import player\n{FIRST}",
    },
    "one file.py": {"one file.py": f"{BOTS}{OWN}for bot in (bot, bots.hard):\n    pass"},
    "swapped.py": {"swapped.py": f"{BOTS}{OWN}rival = bots.hard\nbot = rival"},
    "wrapped/main.py": {
        "wrapped/base.py": FIRST,
        "wrapped/main.py": f"from base import bot as base\n{OWN}",
    },
    "layout/src/bot.py": {
        "layout/setup.py": SETUP,
        "layout/src/bot.py": f"import src.tools, tools\nWORD = open('data/word').read()\n{SAYS}",
        "layout/src/tools.py": "",
        "layout/data/word": "own",
        "layout/old/bot.py": FIRST,
        "layout/env/pyvenv.cfg": "",
        "layout/env/bot.py": FIRST,
    },
    "package/src/mine/core.py": {
        "package/setup.py": SETUP,
        "package/src/mine/__init__.py": "from .core import bot",
        "package/src/mine/core.py": f"from . import a\nfrom mine.a import WORD\n{SAYS}",
        "package/src/mine/a.py": "WORD = 'own'",
    },
    "Li Wei 4.2/__init__.py": {
        "Li Wei 4.2/__init__.py": f"from .a import WORD\n{SAYS}",
        "Li Wei 4.2/a.py": "WORD = 'own'",
    },
    "relative/bot.py": {
        "relative/bot.py": f"from .a import WORD\n{SAYS}",
        "relative/a.py": "WORD = 'own'",
    },
    "shadow/bot.py": {
        "shadow/bot.py": f"from tqdm import WORD\n{SAYS}",
        "shadow/tqdm.py": "WORD = 'own'",
    },
    "segno.py": {"segno.py": OWN},
    "library.py": {"library.py": f"from segno import make\n{OWN}"},
    "window.pyw": {"window.pyw": OWN},
    "notepad.py.txt": {"notepad.py.txt": OWN},
    "bare": {"bare": OWN},
    "tar.tar.gz/bot.py": {"tar.tar.gz": tarred("./bot.py", OWN)},
    "mac.zip/work/bot.py": {
        "mac.zip": zipped(
            {"work/bot.py": f"WORD = open('w').read()\n{SAYS}", "work/w": "own"} | LITTER
        )
    },
    "windows.ZIP/work/bot.py": {"windows.ZIP": zipped({"work\\bot.py": OWN})},
    "moodle_file_/all.zip/inner.zip/a.ipynb": {
        "moodle_file_/all.zip": zipped({"inner.zip": zipped({"a.ipynb": notebook(OWN)})})
    },
    "magics.ipynb": {
        "magics.ipynb": notebook(
            "%pip install nothing\n!ls\nimport no_such_thing\nbots?",
            f"{BOTS}from president_widget import Table, check_bot\nTable()",
            FIRST,
            "this cell is not Python",
            "%%time\nLETTERS = []\nfor letter in 'ow':\n    LETTERS.append(letter)",
            "def learn(letters):\n    letters.append('n')\nlearn(LETTERS)",
            f"def train():\n    global WORD\n    WORD = ''.join(LETTERS)\n%time train()\n{SAYS}",
            "check_bot(bot)\nfor letter in 'ab':\n    bot(input())",
            "for bot in (bot, bots.hard):\n    1 / 0",
            "bot = bots.hard",
        )
    },
    "writes.ipynb": {
        "writes.ipynb": notebook(
            "%%writefile tools.py\nWORD = open('word.txt').read().strip()",
            "%%writefile word.txt\nown",
            f"%%writefile starter.py\nfrom tools import *\n{SAYS}",
            "check_bot('starter.py')",
        )
    },
    "player.py": {"player.py": f"import shared\nWORD = open('word.json').read()\n{SAYS}"},
}
# By item, what it holds and words of the reason.
LEFT_OUT = {
    "shared.py": ("", "helper of player.py"),
    "word.json": ("own", "helper of player.py"),
    "try_it.py": (TRIAL, "tries out player.py"),
    "receipt.txt": ("Name: =Ada <b>", "not Python"),
    "wide.txt": (OWN.encode("utf-16"), "saved as UTF-8"),
    "README": ("Write def bot(view):", "not Python"),
    "=a <b>.rar": (b"Rar!", ".rar file cannot be unpacked"),
    "b.7z": (b"7z", ".7z file cannot be unpacked"),
    "cut.zip": (zipped({"bot.py": OWN})[:-30], "cannot be unpacked"),
    "cut.tar.gz": (b"\x1f\x8b", "cannot be unpacked"),
    "cut.ipynb": (notebook(OWN)[:-9], "not a whole notebook"),
    "empty.zip": (zipped(LITTER), "It is empty"),
    "essay/essay.pdf": (b"%PDF", "essay.pdf: It is not Python"),
    ".secret.py": (OWN, "hidden"),
}
# By entry, its files and words of the fault. No other bot may stand in for the student's.
FAILING = {
    "misnamed": (
        {
            "misnamed/player.py": "def my_bot(view): pass",
            "misnamed/compare.py": TRIAL,
            "misnamed/example.py": FIRST,
        },
        "player.py has no function called bot, only my_bot",
    ),
    "only loop": (
        {"only loop.py": f"{BOTS}def mine(view): pass\nfor bot in (mine, bots.hard): pass"},
        "no function called bot, only mine",
    ),
    "typo": (
        {"typo.ipynb": notebook(FIRST, "def bot(view)\n    pass")},
        "cannot read line 1 of typo.ipynb, cell 3",
    ),
    "no bot": ({"no bot.ipynb": notebook("def mine(view): pass")}, "only mine"),
}


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("class"), {".DS_Store": "", "__MACOSX/._a": ""})
    for files in [*ENTERED.values(), *(files for files, _ in FAILING.values())]:
        write(folder, files)
    write(folder, {name: content for name, (content, _) in LEFT_OUT.items()})
    with pytest.warns(UserWarning) as warnings:
        result = play(folder, deals=1)
    assert [str(warning.message)[:29] for warning in warnings] == [
        "wrapped has several bots, and",
        "Not entered: =a <b>.rar, b.7z",
    ]
    return result


@pytest.mark.slow
@pytest.mark.parametrize("file", ENTERED)
def test_the_students_own_bot_is_entered(result, file):
    [name] = [name for name, entered in result.files.items() if entered == file]
    assert result.faults[name][0].message.endswith("ValueError: own")


@pytest.mark.parametrize("name", FAILING)
def test_no_other_bot_stands_in_for_one_that_is_missing(result, name):
    [fault] = result.faults[name]
    assert fault.kind == "load" and FAILING[name][1] in fault.message


def test_a_notebooks_fault_names_its_cell(result):
    trace = result.faults["magics"][0].traceback
    assert trace.splitlines()[1:3] == [
        '  File "magics.ipynb, cell 8", line 6, in bot',
        "    raise ValueError(WORD)",
    ]


@pytest.mark.slow
def test_every_item_is_on_the_page_and_in_the_grade_book(result, tmp_path):
    result.save(tmp_path / "saved")
    result = Tournament.load(tmp_path / "saved")
    result.to_csv(tmp_path / "grades.csv")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["handed_in"].lstrip("'"): row for row in csv.DictReader(file)}
    page = result.export_html(tmp_path / "page.html").read_text("utf-8")
    assert len(rows) == len(ENTERED) + len(LEFT_OUT) + len(FAILING)
    for file in ENTERED:
        assert rows[file.split("/")[0]]["file"] == file and f"<td>{file}<" in page
    for path, (_, reason) in LEFT_OUT.items():
        item = path.split("/")[0]
        assert reason in rows[item]["note"] and rows[item]["rank"] == ""
        assert f"{escape(item)}</th><td>{result.not_entered[item]}" in page
        assert item in repr(result)
    assert "only my_bot" in rows["misnamed"]["note"]
    assert "preferred to old/bot.py" in rows["layout"]["note"]


@pytest.mark.slow
def test_a_built_in_bot_under_a_students_name_is_pointed_out(tmp_path):
    result = play(write(tmp_path, {"ada.py": f"{BOTS}bot = bots.lowest"}), deals=1)
    assert result.to_pandas().note["ada"] == "Its bot is a built-in one."


@pytest.mark.slow
def test_an_archive_is_unpacked_within_limits_and_within_its_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(archives, "MAX_MEGABYTES", 1)
    monkeypatch.setattr(archives, "MAX_FILES", 5)
    monkeypatch.setattr("tempfile.tempdir", str(write(tmp_path / "temp", {"mine": ""})))
    deep = {"bot.py": FIRST}
    for _ in range(5):
        deep = {"deep.zip": zipped(deep)}
    files = {
        "large.zip": zipped({"bot.py": FIRST, "data": bytes(1_100_000)}),
        "many.zip": zipped({f"{n}.py": FIRST for n in range(6)}),
        "out.zip": zipped({"bot.py": FIRST, "../../x": "", str(tmp_path / "x"): ""}),
    }
    with pytest.warns(UserWarning, match="Not entered"):
        result = play(write(tmp_path / "class", files | deep), deals=1)
    assert result.faults == {"out": []}
    assert "limit of 1 MB" in result.not_entered["large.zip"]
    assert "files" in result.not_entered["many.zip"]
    assert "inside too many" in result.not_entered["deep.zip"]
    assert [path.name for path in tmp_path.glob("temp/*")] == ["mine"]
    assert not (tmp_path / "x").exists()


@pytest.mark.slow
def test_a_whole_class_in_one_zip_file(tmp_path):
    files = {"class/ada.py": FIRST, "class/bo/bot.py": FIRST, "__MACOSX/class/._ada.py": ""}
    result = play(write(tmp_path, {"all.zip": zipped(files)}) / "all.zip", deals=1)
    assert result.files == {"ada": "ada.py", "bo": "bo/bot.py"}


@pytest.mark.slow
def test_a_check_enters_what_the_tournament_would(tmp_path):
    write(tmp_path, {"ada/player.py": FIRST, "ada/try_it.py": TRIAL, "ada/setup.py": SETUP})
    check = check_bot(tmp_path / "ada", deals=1, seconds=30)
    assert check.passed and repr(check).startswith("The bot in ada/player.py was entered.")
    with pytest.raises(PresidentError, match=r"ada\.rar: A \.rar file cannot be unpacked"):
        check_bot(write(tmp_path, {"ada.rar": ""}) / "ada.rar")
