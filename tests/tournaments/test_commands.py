"""`president tournament` and `president check`."""

import shlex
import sys
from io import BytesIO, TextIOWrapper
from unittest.mock import Mock

import pytest

from president_widget import Game, Rules, Skip, Tournament, When, check_bot
from president_widget.hosts.cli import main
from president_widget.tournaments import batches
from tests.tournaments.support import FIRST, folder_of

PROGRAM = """
import json, sys
for message in map(json.loads, sys.stdin):
    print(json.dumps({"id": message["id"], "move": message.get("legal_moves", "?")[0]}), flush=True)
"""
COMMAND = shlex.join([sys.executable, "-c", PROGRAM])
QUICK = ["--seconds", "30", "--deals", "2"]


@pytest.fixture(autouse=True)
def classroom(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder_of(tmp_path / "class", ada=FIRST, bo="def bot(view):\n    return view.pile[0]")


@pytest.mark.slow
def test_a_tournament_writes_its_results_and_overwrites_none_unasked(tmp_path, capsys):
    game = Game(Rules(players=3, extra=[When("9", then=Skip())]))
    game.change_rules(revolution=True)
    game.save("rules.json")
    rules = game.rules.replace(revolution=True)
    command = ["tournament", "class", "--command", "cy", COMMAND, "--yardsticks", "Lowest, random"]
    assert main([*command, "--rules", "rules.json", *QUICK]) == 0
    result = Tournament.load("results/tournament.jsonl")
    assert repr(result) in capsys.readouterr().out
    assert result.rules == rules and set(result.ranking) == {"ada", "bo", "cy", "lowest", "random"}
    assert {"results.html", "ranking.csv"} < {path.name for path in tmp_path.glob("results/*")}
    assert main(command) == 2 and "--resume" in capsys.readouterr().err
    assert main([*command, "--resume", "--deals", "3"]) == 0
    more = Tournament.load("results/tournament.jsonl")
    assert (more.seed, more.deals) == (result.seed, 3)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["tournament"], "Name the folder"),
        (["tournament", "clas"], "no folder or Python file clas"),
        (["tournament", "class", "--out", "class/ada.py"], "Cannot write in"),
        (["tournament", "class", "--resume"], "Cannot open"),
        (["check", "class"], "holds 2 entries"),
        (["check", "class/ada.py", "--rules", "poker"], "The preset must be"),
        (["check", "--command", "node 'bot.js"], "Cannot read the command"),
    ],
)
def test_a_mistake_gets_one_line(command, words, capsys):
    assert main(command) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert words in line


@pytest.mark.slow
@pytest.mark.parametrize("entry", [["class/ada.py"], ["--command", COMMAND]])
def test_a_sound_bot_passes_the_check(entry, capsys):
    assert main(["check", *entry, *QUICK]) == 0
    assert "passed: it loads" in capsys.readouterr().out


@pytest.mark.slow
def test_the_check_shows_each_kind_of_fault_with_its_situation(capsys):
    assert main(["check", "class/bo.py", *QUICK]) == 1
    out = capsys.readouterr().out
    assert "bo did not pass" in out and "IndexError" in out and "return view.pile[0]" in out
    assert "\nillegal" in out and ", and had to " in out


@pytest.mark.slow
def test_the_check_takes_a_function():
    check = check_bot(lambda view: "<b>", seconds=30, deals=1)
    assert not check and check.faults[0].kind == "illegal"
    assert "<b>" in repr(check) and "<b>" not in check._repr_html_()


@pytest.mark.slow
def test_a_stream_without_every_letter_loses_no_result(tmp_path, monkeypatch):
    folder_of(tmp_path / "class", **{"Zoë 王": FIRST})
    monkeypatch.setattr(sys, "stdout", stream := TextIOWrapper(BytesIO(), "ascii"))
    assert main(["tournament", "class", *QUICK]) == 0
    stream.seek(0)
    assert "Zo? ?" in stream.read()
    assert "Zoë 王" in (tmp_path / "results" / "ranking.csv").read_text("utf-8-sig")


@pytest.mark.slow
def test_a_run_that_was_stopped_at_once_is_not_in_the_way(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(batches, "play", Mock(side_effect=KeyboardInterrupt))
        assert main(["tournament", "class", *QUICK]) == 130
    assert Tournament.load("results").rounds == 0
    assert main(["tournament", "class/ada.py", *QUICK]) == 0


@pytest.mark.slow
def test_resuming_names_an_entry_that_was_changed(tmp_path, capsys):
    assert main(["tournament", "class", *QUICK]) == 0
    folder_of(tmp_path / "class", bo=FIRST)
    assert main(["tournament", "class", "--resume", "--deals", "3"]) == 0
    warning = "president: Changed, and so playing anew: bo (bo.py).\n"
    assert warning in capsys.readouterr().err
    assert Tournament.load("results").deals == 3
