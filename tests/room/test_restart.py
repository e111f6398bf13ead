"""A room outlives its process, with the same links."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from president_widget import Game, PresidentError, RecordError, Room
from tests.room.devices import eventually, hand_in, play_until

SAMPLE = Path(__file__).parent / "samples" / "room-format-1"


@pytest.fixture
def serve(opened):
    """Runs `president serve`, and gives the process and its links."""

    def start(*arguments):
        command = [sys.executable, "-m", "president_widget", "serve", *arguments]
        process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        opened.enter_context(process)
        opened.callback(process.kill)
        lines = [process.stdout.readline() for _ in range(4)]
        assert lines[3].startswith("Only this computer can reach this room.")
        return process, [re.search(r"http\S+", line)[0] for line in lines[:3]]

    return start


@pytest.mark.parametrize("ending", ["terminate", "kill"])
def test_the_command_goes_on_after_a_restart(serve, phone, private_home, ending):
    arguments = ["daifugo", "--seats", "human,human", "lowest", "--pace", "0"]
    process, links = serve(*arguments)
    ada, host = phone(links[0], "Ada"), phone(links[2])
    host.do("start")
    play_until(lambda: ada.state and ada.state["at"] > 5 and ada.state["choice"], [ada])
    before = ada.state
    [saved] = private_home.glob("rooms/*/table-1-match-1.json")
    assert saved.parent.stat().st_mode & 0o077 == 0
    if ending == "kill":
        eventually(lambda: len(Game.load(saved).history) == before["at"])
    getattr(process, ending)()
    assert ada.ending() == (1012 if ending == "terminate" else None)
    process.wait()

    assert serve(*arguments)[1] == links
    after = phone(ada.link).sees()
    for key in ("seats", "pile", "at", "choice"):
        assert after[key] == before[key]
    assert serve(*arguments, "--new")[1] != links


def test_a_room_that_was_closed_or_is_still_open_is_not_taken_up(open_room, private_home):
    first, second = open_room("classic"), open_room("classic")
    first.close()
    third = open_room("classic")
    assert len({room.join_link for room in (first, second, third)}) == 3
    assert len([*private_home.glob("rooms/*")]) == 2


def test_a_named_folder_keeps_a_room_for_good(open_room, phone, tmp_path):
    game = Game(seed=4)
    room = open_room(game, save=tmp_path / "club")
    game.play(game.legal_moves[0])
    room.close()
    again = open_room(Game(), save=tmp_path / "club")
    assert (again.links, again.game.history) == (room.links, game.history)
    # As when its cell is run once more.
    device = phone(again.links[0])
    assert open_room(Game(), save=tmp_path / "club").links == room.links
    assert device.ending() == 1012


def test_nothing_is_written_with_saving_off(open_room, private_home):
    open_room(save=False).start()
    assert [*private_home.iterdir()] == []


def test_a_failure_to_save_is_shown_to_the_host_and_play_goes_on(open_room, phone, tmp_path):
    room = open_room(Game(seed=4), save=tmp_path / "club")
    shutil.rmtree(tmp_path / "club")
    (tmp_path / "club").touch()
    host = phone(room.host_link)
    room.game.play(room.game.legal_moves[0])
    host.until(lambda _: "Cannot save" in str(host.room["host"]["problems"]))
    (tmp_path / "club").unlink()
    room.game.play("pass")
    host.until(lambda _: not host.room["host"]["problems"])
    assert len(Game.load(tmp_path / "club" / "table-1-match-1.json").history) == 2


@pytest.fixture
def sample(tmp_path, open_room):
    """A copy of the sample, on a port that is free here."""
    folder = shutil.copytree(SAMPLE, tmp_path / "club")
    with open_room(save=False) as probe:
        return folder, int(re.search(r":(\d+)/", probe.join_link)[1])


def test_format_1_opens(open_room, phone, sample):
    folder, port = sample
    room = open_room("classic", seats=["human", "human", "hard"], save=folder, port=port)
    state = phone(f"http://127.0.0.1:{port}/#sample-guest-token-00001").sees()
    assert [seat["name"] for seat in state["seats"]] == ["Ada", "Bo", "Heron"]
    assert (state["at"], hand_in(state)) == (1, ["9H"])
    assert room.watch_link.endswith("#sample-watch-token-00001")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 2}, "newer than format 1"),
        ({"kind": "match"}, "not a room's"),
        ({"plan": {}}, "made with other rules"),
        ({"tokens": {"join": "short"}}, "join token is damaged"),
        ({"tables": [{"match": 2}]}, "No such file"),
        ({"tables": [{"match": 1, "seats": [1, 2, 3]}]}, "an object"),
    ],
)
def test_a_folder_that_does_not_fit_is_refused_and_kept(sample, change, words):
    head = sample[0] / "room.json"
    head.write_text(text := json.dumps(json.loads(head.read_text()) | change))
    with pytest.raises(RecordError, match=words):
        Room("classic", seats=["human", "human", "hard"], save=sample[0])
    assert head.read_text() == text


def test_a_folder_says_what_it_was_made_with(sample):
    with pytest.raises(RecordError, match=r"made with seats=\['human', 'human', 'Hard'\]"):
        Room("classic", seats=["human"] * 3, save=sample[0])


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(PresidentError, match="new or empty folder"):
        Room(save=tmp_path)
