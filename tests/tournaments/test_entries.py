"""What lecturers enter, and what students hand in."""

from functools import partial
from threading import Lock

import pytest

from president_widget import PresidentError, bots
from tests.tournaments.support import FIRST, folder_of, play

TEXT = "# Zoë's bot\n" + FIRST


@pytest.mark.slow
def test_files_as_people_save_and_name_them(tmp_path):
    files = {
        "windows.py": ("\ufeff" + TEXT).replace("\n", "\r\n").encode(),
        "old mac.py": TEXT.replace("\n", "\r").encode(),
        "declared.py": ("# coding: cp1252\n" + TEXT).encode("cp1252"),
        "LOUD.PY": TEXT.encode(),
        "bot (1).v2-final.py": TEXT.encode(),
        "Zoe\u0308.py": TEXT.encode(),
        "random.py": b"import random\nrandom.choice\n" + TEXT.encode(),
        "2024001.py": TEXT.encode(),
        "._windows.py": b"\0\5\x16\7",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    names = [
        "2024001",
        "bot (1).v2-final",
        "declared",
        "LOUD",
        "old mac",
        "random",
        "windows",
        "Zoë",
    ]
    assert play(tmp_path, deals=1).faults == {name: [] for name in names}


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_a_file_that_python_cannot_read_says_how_to_save_it(tmp_path, encoding):
    (tmp_path / "ada.py").write_text(f"NAME = 'Zoë'\n{FIRST}", encoding=encoding)
    assert "Save it again as UTF-8" in play(tmp_path, deals=1).faults["ada"][0].message


@pytest.mark.slow
def test_subfolders_are_entries_with_helpers_and_data_of_their_own(tmp_path):
    bot = "from helper import N\ndef bot(view):\n    assert open('n.txt').read() == N\n    return view.legal_moves[0]"  # noqa: E501
    for name in ("ada", "bo"):
        folder_of(tmp_path / name, main=bot, helper=f"N = {name!r}")
        (tmp_path / name / "n.txt").write_text(name)
    assert play(tmp_path, deals=1).faults == {"ada": [], "bo": []}


@pytest.mark.slow
def test_a_helper_is_no_entry_but_no_student_is_passed_over(tmp_path):
    folder_of(tmp_path, ada="import tools, math\n" + FIRST, tools="", blank="", math="")
    (tmp_path / "bo.py.txt").write_text(FIRST)
    folder_of(tmp_path / "cy").joinpath("bot.ipynb").touch()
    with pytest.warns(UserWarning, match="Not entered: cy"):
        result = play(tmp_path, deals=1)
    assert set(result.ranking) == {"ada", "blank", "bo", "math"}
    assert list(result.not_entered) == ["cy", "tools.py"]


@pytest.mark.slow
def test_functions_are_sent_with_what_they_use():
    def nth(view, n):
        return view.legal_moves[n]

    last = -1
    result = play([partial(nth, n=0), lambda view: nth(view, last), bots.lowest, "Lowest"], deals=1)
    assert result.faults == {"nth": [], "<lambda>": [], "lowest": [], "lowest 2": []}


def test_a_function_that_cannot_be_sent_is_refused_by_name():
    lock = Lock()
    with pytest.raises(PresidentError, match="'ada' cannot be sent"):
        play({"ada": lambda view: lock})


@pytest.mark.slow
def test_an_unzipped_upload_is_found_and_a_doubt_is_voiced(tmp_path):
    (tmp_path / "Li Wei_4412" / "project").mkdir(parents=True)
    folder_of(tmp_path / "Li Wei_4412" / "project" / "src", mine=FIRST, notes="")
    folder_of(tmp_path / "ada", draft=FIRST, final=FIRST)
    folder_of(tmp_path, ada=FIRST)
    with pytest.warns(UserWarning) as warnings:
        assert play(tmp_path, deals=1).faults == {"ada": [], "ada 2": [], "Li Wei_4412": []}
    assert [str(warning.message) for warning in warnings] == [
        "ada has several bots, and ada/draft.py is entered. Name one bot.py.",
        "Two entries are called ada. ada 2 is ada.py.",
    ]


def test_a_check_that_was_left_in_the_file_does_not_start_itself_again(tmp_path):
    folder_of(tmp_path, ada=f"{FIRST}from president_widget import check_bot\ncheck_bot(__file__)")
    [fault] = play(tmp_path, deals=1).faults["ada"]
    assert "line 4 of ada.py" in fault.message and "cannot start a check" in fault.message
