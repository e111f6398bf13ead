"""A room as its host and its players use it."""

import json
import subprocess
import sys
import time
from threading import Event

import pytest

from president_widget import Game, PresidentError, Room, Rules, bots
from president_widget.game.game import lock_of
from tests.room.devices import eventually, hand_in, play_until, seats_of, small_game


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "scum", "daifugo", "big-two", "dalmuti"])
def test_people_and_bots_play_a_match(open_room, phone, preset):
    room = open_room(Game(preset).rules.replace(rounds=2), seed=3, window=0.001)
    people = [phone(room.links[0]), phone(room.join_link, "Bo")]
    assert people[0].send("pass")["status"] == "refused"
    room.start()
    play_until(lambda: room.game.winners, people)
    for seat, device in enumerate(people):
        state = device.sees(lambda state: state["phase"] == "match_over")
        assert (state["viewer"], state["result"]["winners"]) == (seat, [*room.game.winners])
    assert [seat["name"] for seat in state["seats"][:2]] == ["Player 1", "Bo"]
    assert {seat["player"] for seat in state["seats"][2:]} == {"Hard"}


def test_a_given_game_starts_at_once_and_every_device_follows_a_cell(open_room, phone):
    game = small_game()
    room = open_room(game)
    assert room.game is game
    second, watcher = phone(room.links[1]), phone(room.watch_link)
    assert hand_in(second.sees()) == ["4D", "6D", "QD"]
    game.play("3")
    assert second.sees(lambda state: state["choice"])["pile"] == [{"seat": 0, "cards": ["3C"]}]
    epoch = watcher.sees(lambda state: state["pile"])["epoch"]
    game.undo()
    assert watcher.sees(lambda state: not state["pile"])["epoch"] > epoch
    game.change_rules(rounds=9)
    second.sees(lambda state: state["heading"].endswith("of 9"))


def test_after_a_rewind_the_bots_wait_for_the_host(open_room, phone):
    room = open_room(small_game(), seats=["lowest", "human", "human", "human"])
    device = phone(room.links[1])
    device.sees(lambda state: state["choice"])
    room.game.undo()
    device.sees(lambda state: state["prompt"].startswith("Paused"))
    assert room.game.history == ()
    room.start()
    device.sees(lambda state: state["choice"])


def test_a_guest_picks_a_seat_comes_back_to_it_and_may_leave(open_room, phone):
    room = open_room(seats=["human", "expert", "human", "human"], names=["A", "B", "C", "Dee"])
    assert list(room.links) == [0, 2, 3]
    host, ada = phone(room.host_link), phone(room.join_link, " Ada  L ", seat=2)
    assert phone(room.join_link, "dee").room["seat"] == 3
    ada.close()
    host.until(lambda _: seats_of(host, "status") == ["free", "bot", "away", "here"])
    assert seats_of(host, "name") == ["A", "B", "Ada L", "dee"]
    back = phone(ada.link)
    assert (back.room["role"], back.room["seat"]) == ("player", 2)
    back.socket.send(json.dumps({"type": "leave"}))
    assert back.ending() == 4001
    host.until(lambda _: seats_of(host, "status")[2] == "free")


def test_a_latecomer_takes_over_from_the_bot_that_stood_in(open_room, phone):
    room = open_room(small_game())
    phone(room.links[0]).sees()
    room.start()
    late = phone(room.join_link, "Late")
    room.let_in()
    state = late.sees()
    assert hand_in(state) == ["4D", "6D", "QD"]
    assert [seat["player"] for seat in state["seats"]] == ["human", "human", "Hard", "Hard"]


def test_the_host_hands_a_seat_to_a_bot_and_back(open_room, phone):
    room = open_room(small_game())
    device = phone(room.links[0])
    room.hand_to_bot(0, bots.lowest)
    assert hand_in(device.sees(lambda state: state["pile"])) == ["5C", "KC"]
    room.hand_back(0)
    for _ in range(3):
        room.game.play("pass")
    assert device.sees(lambda state: state["choice"])["at"] == 4


def test_a_seat_that_the_host_frees_gets_a_new_link(open_room, phone):
    room = open_room()
    old = room.links[1]
    device, host = phone(old), phone(room.host_link)
    host.do("free", table=0, seat=1)
    assert device.ending() == 4001
    assert old != room.links[1] == host.do("invite", table=0, seat=1)["link"]


def test_somebody_coming_or_going_voids_no_move(open_room, phone):
    room = open_room(small_game())
    device = phone(room.links[0])
    revision = device.sees()["revision"]
    phone(room.links[1])
    device.sees(lambda state: state["revision"] > revision)
    device.do("play", cards=["3C"], revision=revision)
    assert device.send("play", cards=["5C"], revision=revision)["status"] == "stale"


def test_the_clock_moves_for_the_absent_but_not_for_an_empty_room(open_room, phone):
    room = open_room(small_game(), clock=0.05)
    time.sleep(0.2)
    assert room.game.history == ()
    phone(room.links[3])
    eventually(lambda: len(room.game.history) >= 3)
    assert [str(decision.move) for decision in room.game.history[:3]] == ["3C", "pass", "pass"]


@pytest.mark.slow
def test_the_next_round_waits_for_everyone_who_is_here(open_room, phone):
    room = open_room(seed=1)
    one, other = phone(room.links[0]), phone(room.links[1])
    room.start()
    play_until(lambda: room.game.phase == "round_over", [one, other])
    one.sees(lambda state: "next_round" in state["can"])
    one.do("next_round")
    assert (one.state["prompt"], room.game.round) == ("Waiting for Player 2.", 1)
    other.close()
    eventually(lambda: room.game.round == 2)


@pytest.mark.parametrize("hints", [False, True])
def test_hints_are_the_hosts_choice(open_room, phone, hints):
    device = phone(open_room(small_game(), hints=hints).links[0])
    assert ("hint" in device.sees()["can"]) is hints
    assert device.send("hint")["status"] == ("ok" if hints else "refused")


@pytest.mark.slow
@pytest.mark.parametrize("same_deals", [False, True])
def test_thirty_students_fill_eight_tables(open_room, phone, tmp_path, same_deals):
    room = open_room(Rules(rounds=1), tables=9, same_deals=same_deals)
    students = [phone(room.join_link, f"Student {n}") for n in range(30)]
    places = [(device.room["table"], device.room["seat"]) for device in students]
    assert places == [divmod(n, 4) for n in range(30)]
    assert len({str(game.deals) for game in room.games}) == (1 if same_deals else 9)
    assert min(game.seed for game in room.games) > 2**32
    room.start()
    for game in room.games[:8]:
        game.play_out(bots.lowest)
    host = phone(room.host_link)
    stages = ["match_over"] * 8 + ["lobby"]
    host.until(lambda _: [table["stage"] for table in host.room["tables"]] == stages)
    rows = room.standings
    assert (len(rows), rows[0]["points"], rows[-1]["points"]) == (32, 2, -2)
    assert all(row["points"] == room.games[row["table"]].scores[row["seat"]] for row in rows)

    (tmp_path / "5.json").write_text(host.do("record", table=5))
    assert Game.load(tmp_path / "5.json").history == room.games[5].history
    assert host.do("replay", table=5).startswith("<!doctype html>")
    last = room.games[5]
    host.do("go_on", table=5)
    assert (room.games[5].history, room.games[5].deals != last.deals) == ((), True)
    students[20].sees(lambda state: state["result"])
    students[20].sees(lambda state: not state["result"])


def test_a_bots_failure_pauses_its_table_and_is_told_to_the_host_alone(open_room, phone):
    def clumsy(view):
        raise ValueError(f"I hold {view.hand}")

    room = open_room(small_game(), seats=[clumsy, "human", "human", "human"])
    host, device = phone(room.host_link), phone(room.links[1])
    host.until(lambda _: "I hold" in str(host.room["host"]["problems"]))
    device.sees(lambda state: state["prompt"].startswith("Paused"))
    assert "I hold" not in json.dumps(device.frames)
    room.hand_to_bot(0)
    room.start()
    device.sees(lambda state: state["choice"])


@pytest.mark.slow
def test_a_slow_bot_or_a_busy_cell_holds_up_no_other_table(open_room, phone):
    is_released = Event()

    def slow(view):
        is_released.wait(30)
        return view.legal_moves[0]

    room = open_room(tables=3, seed=1)
    devices = [phone(room.join_link, f"P{n}", table=n, seat=0) for n in range(3)]
    for seat in range(4):
        room.hand_to_bot(seat, slow)
    room.start()
    with lock_of(room.games[1]):
        devices[1].socket.send(json.dumps({"type": "rules", "revision": 0}))
        play_until(lambda: room.games[2].phase == "round_over", devices[2:])
    assert room.game.history == ()
    is_released.set()
    assert devices[1].reply()["status"] == "ok"


def test_closing_ends_the_links_and_keeps_the_games(open_room, phone):
    room = open_room(small_game())
    device = phone(room.links[0])
    room.close()
    assert device.ending() == 4000
    room.game.play("3")
    assert repr(room).endswith("one table, closed>")
    with pytest.raises(PresidentError, match="closed"):
        room.start()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"tables": 101}, "tables"),
        ({"clock": 0}, "clock"),
        ({"window": float("nan")}, "window"),
        ({"hints": "yes"}, "hints"),
        ({"host": "my-laptop"}, "an address of this computer"),
        ({"port": 70_000}, "port"),
        ({"url": "cards.example"}, "address of a proxy"),
        ({"game": Game(), "tables": 2}, "fills one table"),
        ({"game": Game(), "seed": 2}, "has its seed"),
        ({"names": list("ABCD"), "tables": 2}, "one table"),
    ],
)
def test_a_wrong_argument_is_named(options, words):
    with pytest.raises(PresidentError, match=words):
        Room(**options)


def test_a_port_or_a_game_that_is_in_use_is_refused(open_room):
    room = open_room(small_game())
    port = int(room.join_link.split(":")[2].partition("/")[0])
    with pytest.raises(PresidentError, match=f"cannot listen on 127.0.0.1, port {port}"):
        Room("scum", port=port)
    with pytest.raises(PresidentError, match="in a room already"):
        Room(room.game)


def test_without_its_extra_a_room_says_what_to_install():
    code = "import sys; sys.modules['websockets'] = None; import president_widget as p; p.Room()"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'A room needs websockets. Install it with: pip install "president_widget[room]"' in (
        done.stderr
    )
