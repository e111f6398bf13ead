"""Finished deals are kept as the run goes, and a resumed run knows who has changed."""

import json
import subprocess
import sys
from pathlib import Path
from zlib import crc32

import psutil
import pytest

from president_widget import RecordError, Tournament
from president_widget.hosts.cli import main
from president_widget.tournaments import batches
from tests.tournaments.support import FIRST, RANDOM, is_gone, play, rounds_of, wait_until, write

SAMPLES = Path(__file__).with_name("samples")
BUILT_IN = dict.fromkeys("abcde", "lowest")
HELPED = "from tools import N\ndef bot(view):\n    return view.legal_moves[N]"


def games_of(result, name):
    games = (n for n in range(result.rounds) if name in result.seating(n))
    return [(result.game(n), result.seating(n).index(name)) for n in games]


@pytest.mark.slow
def test_a_kill_loses_no_finished_stage_and_leaves_no_worker(tmp_path):
    waits = f"""
        import os, time
        calls = 0
        def bot(view):
            global calls
            calls += 1
            while os.path.exists({str(tmp_path / "slow")!r}) and calls == 1 and is_saved():
                time.sleep(0.05)
            return view.legal_moves[0]
        def is_saved():
            return '"deal":9' in open({str(tmp_path / "out" / "tournament.jsonl")!r}).read()
    """
    folder = write(tmp_path, {"class/ada.py": waits, "slow": ""}) / "class"
    command = ["tournament", str(folder), "--out", str(tmp_path / "out"), "--seconds", "99"]
    terms, file = ["--deals", "12", "--seed", "1", "--jobs", "2"], tmp_path / "out/tournament.jsonl"
    with subprocess.Popen([sys.executable, "-m", "president_widget", *command, *terms]) as run:
        try:
            wait_until(lambda: file.exists() and '"deal":9' in file.read_text())
            family = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
        finally:
            run.kill()
    wait_until(lambda: all(map(is_gone, family)))
    part = Tournament.load(file)
    assert part.interrupted and part.deals == 10
    (tmp_path / "slow").unlink()
    assert main([*command, "--resume"]) == 0
    whole = Tournament.load(file)
    assert whole.deals == 12 and rounds_of(whole)[:10] == rounds_of(part)


@pytest.mark.slow
def test_a_file_cut_anywhere_in_its_deals_resumes_to_the_same_result(tmp_path):
    whole = play(BUILT_IN, deals=2, save=(file := tmp_path / "saved"))
    data = file.read_bytes()
    for end in range(data.index(b'{"deal":0'), len(data), 701):
        file.write_bytes(data[:end])
        part = Tournament.load(file)
        assert repr(part).startswith("Interrupted") and "nan" not in repr(part)
        assert rounds_of(play(BUILT_IN, deals=None, save=file)) == rounds_of(whole)
        assert file.read_bytes() == data


def during_the_first_batch(monkeypatch, action):
    play_batch = batches.play

    def played(batch):
        if (batch.first, batch.rotation) == (0, 0):
            action()
        return play_batch(batch)

    monkeypatch.setattr(batches, "play", played)


def test_a_failed_write_is_made_good_and_does_not_end_the_run(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    keeping = "president_widget.tournaments.checkpoints.fsync"
    during_the_first_batch(monkeypatch, lambda: monkeypatch.setattr(keeping, full))
    with pytest.warns(UserWarning, match="No space left"):
        result = play(BUILT_IN, deals=11, save=tmp_path / "saved")
    assert rounds_of(Tournament.load(tmp_path / "saved")) == rounds_of(result)


def test_a_run_does_not_write_into_the_file_of_another(tmp_path, monkeypatch):
    other = play("random", deals=1)
    during_the_first_batch(monkeypatch, lambda: other.save(tmp_path / "saved"))
    with pytest.raises(RecordError, match="Another run"):
        play(BUILT_IN, save=tmp_path / "saved")
    assert rounds_of(Tournament.load(tmp_path / "saved")) == rounds_of(other)


@pytest.mark.slow
def test_a_mended_entry_is_ranked_on_its_new_deals_alone(tmp_path):
    folder = write(tmp_path / "class", {"ada.py": "def bot(view)"})
    before = play([folder, BUILT_IN], deals=3, save=tmp_path / "saved")
    assert "ada" in before.retired
    (folder / "ada.py").rename(folder / "ada.txt").write_text(FIRST)
    with pytest.warns(UserWarning, match=r"playing anew: ada \(ada.txt\)"):
        after = play([folder, BUILT_IN], deals=None, save=tmp_path / "saved")
    assert not after.retired and not after.faults["ada"] and after.deals == 3
    games = games_of(after, "ada")
    assert len(games) == 12
    assert after.points["ada"].value == pytest.approx(sum(g.scores[s] for g, s in games) / 12)
    kept = [deal for deal in before._book.deals() if 0 not in deal.table]
    assert kept and list(after._book.deals())[: len(kept)] == kept
    assert repr(Tournament.load(tmp_path / "saved")) == repr(after)


@pytest.mark.slow
def test_an_entry_plays_once_what_it_imports_is_installed(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))
    folder = write(tmp_path / "class", {"ada.py": HELPED.replace("tools", "not_there_yet")})
    before = play(folder, deals=1)
    assert rounds_of(play(folder, deals=1, resume=before)) == rounds_of(before)
    write(tmp_path / "site", {"not_there_yet.py": "N = 0"})
    assert before.retired and play(folder, deals=1, resume=before).faults == {"ada": []}


@pytest.mark.slow
def test_any_changed_file_is_noticed_but_not_a_log(tmp_path):
    logs = f"open('log.txt', 'a').write('.')\n{FIRST}"
    files = {"ada.py": HELPED, "tools.py": "from deep import N", "deep.py": "N = 0"}
    files |= {"bo/bot.py": FIRST, "bo/data/weights": "1", "cy/bot.py": logs, "di.py": logs}
    before = play(write(tmp_path, files), deals=1)
    write(tmp_path, {"deep.py": "N = -1", "bo/data/weights": "2"})
    with pytest.warns(UserWarning) as warnings:
        after = play(tmp_path, deals=1, resume=before)
    [warning] = warnings
    assert str(warning.message).endswith("anew: ada (deep.py) and bo (data/weights).")
    assert not any(after.faults.values())
    assert after.rounds == before.rounds and after.game(0).history != before.game(0).history


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_a_function_is_known_by_what_it_does_and_not_by_its_cell():
    def cell(name, index):
        names = {"__name__": "__main__"}
        code = f"class Pick:\n    def of(self, moves): return moves[{index}]\n"
        code += "def bot(view): return Pick().of(view.legal_moves)"
        exec(compile("\n" * len(name) + code, name, "exec"), names)
        return names["bot"]

    before = play(cell("one", 0), deals=1)
    assert rounds_of(play(cell("second", 0), deals=1, resume=before)) == rounds_of(before)
    with pytest.warns(UserWarning, match="playing anew: bot"):
        play(cell("third", -1), deals=1, resume=before)


@pytest.mark.slow
def test_a_latecomer_catches_up_and_takes_no_namesakes_result(tmp_path):
    before = play(write(tmp_path, {"ada.py": FIRST}))
    write(tmp_path, {"ada/bot.py": RANDOM})
    with pytest.warns(UserWarning) as warnings:
        after = play(tmp_path, resume=before)
    assert str(warnings[-1].message) == "New, and so catching up: ada 2."
    assert after.files == {"ada": "ada.py", "ada 2": "ada/bot.py"} and after.deals == 2
    assert after.game(0).history == before.game(0).history


@pytest.mark.parametrize("sample", ["tournament-1.jsonl", "tournament-2.jsonl"])
def test_a_sample_resumes(sample):
    old = Tournament.load(SAMPLES / sample)
    with pytest.warns(UserWarning, match="playing anew"):
        new = play(dict.fromkeys(old.ranking, "lowest"), seconds=None, seed=None, resume=old)
    assert new.deals == 2 and not new.retired and new.game(-1).turn is None


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_an_unchanged_entry_of_format_1_keeps_its_deals(tmp_path):
    sources = {"ada.py": f"import tools\n{FIRST}", "bo.py": FIRST, "cy.py": "import pandsa"}
    head, rest = (SAMPLES / "tournament-1.jsonl").read_text().split("\n", 1)
    head = json.loads(head) | {"checksums": [crc32(text.encode()) for text in sources.values()]}
    old = Tournament.load(write(tmp_path, {"old": f"{json.dumps(head)}\n{rest}"}) / "old")
    folder = write(tmp_path / "class", sources | {"tools.py": ""})
    new = play(folder, seconds=None, seed=None, deals=3, resume=old)
    assert new.deals == 3 and list(new._book.deals())[:2] == list(old._book.deals())
    assert new.game(0).history == old.game(0).history
