"""People come, go and come back, and no hand reaches the wrong one."""

import json
import time

import pytest
from websockets.exceptions import ConnectionClosed

from president_widget import PresidentError, Rules, bots
from president_widget.hosts.room.tables import pacer
from tests.room.devices import Phone, eventually, hand_in, points_in, seats_of, small_game

TOKEN = "a-token-of-the-phones-own"


def guests_of(host):
    return host.until(lambda _: host.room["host"]["asking"]).room["host"]["asking"]


def test_once_play_has_begun_a_newcomer_sees_no_hand_until_let_in(open_room, phone):
    room = open_room(tables=2, same_deals=True, pace=60)
    for table, name in enumerate(["Ada", "Bo"]):
        phone(room.join_link, name, table=table, seat=table)
    room.start()
    host, second_tab = phone(room.host_link), phone(room.join_link, "Ada 2", table=0, seat=1)
    assert second_tab.send("log")["status"] == "refused"
    with pytest.raises(ConnectionClosed, match="4001"):
        phone(second_tab.link)
    [guest] = guests_of(host)
    assert (guest["name"], room.waiting) == ("Ada 2", ["Ada 2"])
    host.do("turn_away", guests=[guest["id"]])
    assert second_tab.ending() == 4001
    assert not any("state" in frame for frame in second_tab.frames)
    with pytest.raises(PresidentError, match="Nobody called Ada 2"):
        room.let_in("Ada 2")


def test_latecomers_at_a_table_that_never_started_are_noticed_and_dealt_in(open_room, phone):
    room = open_room(tables=2, pace=60)
    phone(room.join_link, "Ada")
    room.start()
    late = [phone(room.join_link, name, table=1, seat=0) for name in ("Bo", "Cy")]
    host = phone(room.host_link)
    host.do("let_in", guests=[guest["id"] for guest in guests_of(host)])
    assert hand_in(late[0].sees()) == [*map(str, room.games[1].hands[0])]
    assert (late[1].sees()["viewer"], room.waiting) == (1, [])


def test_more_guests_than_seats_are_let_in_as_far_as_they_fit(open_room, phone):
    room = open_room(small_game(), seats=["human", *["lowest"] * 3])
    phone(room.join_link, "Ada")
    phone(room.join_link, "Bo")
    with pytest.raises(PresidentError, match=r"Bo cannot come in\. Every seat is taken"):
        room.let_in()
    assert room.waiting == ["Bo"]


def test_a_seats_link_ends_when_somebody_takes_the_seat_by_the_code(open_room, phone):
    room = open_room()
    old = room.links[0]
    ada = phone(room.join_link, "Ada")
    with pytest.raises(ConnectionClosed, match="Somebody has taken this seat"):
        phone(old)
    assert room.links[0] == ada.link


def test_a_seat_that_is_kept_for_somebody_is_given_away_last(open_room, phone):
    room = open_room(seats=["human"] * 3, names=["Ada", "Bo", "Cy"])
    phone(room.join_link, "Cy").socket.send(json.dumps({"type": "leave"}))
    eventually(lambda: room.game.names[2] == "Player 3")
    assert phone(room.join_link, "Dee").room["seat"] == 2


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_join_may_be_sent_again_on_any_line_and_leaves_no_ghost(open_room, phone, has_begun):
    room = open_room(pace=60)
    if has_begun:
        room.start()
    for _ in range(2):
        device = phone(room.join_link)
        for _ in range(2):
            assert device.do("join", name="Ada", token=TOKEN) == TOKEN
    assert room.waiting == ["Ada"] * has_begun
    room.let_in()
    device.until(lambda _: device.room["role"] == "player")
    assert seats_of(phone(room.host_link), "status") == ["here", "free", "free", "free"]


def test_a_guest_who_goes_away_asks_no_longer(open_room, phone):
    room = open_room(small_game())
    host = phone(room.host_link)
    for go in (Phone.close, lambda device: device.do("leave")):
        device = phone(room.join_link, "Ada")
        guests_of(host)
        go(device)
        host.until(lambda _: not host.room["host"]["asking"])


def test_who_leaves_keeps_their_points_and_may_be_let_back_in(open_room, phone):
    room = open_room(Rules(hand_size=4), seed=3, pace=60)
    ada = phone(room.join_link, "Ada", seat=2)
    room.start()
    room.game.play_out(bots.lowest)
    room.game.next_round()
    before = points_in(room)
    ada.socket.send(json.dumps({"type": "leave"}))
    assert ada.ending() == 4001
    host = phone(room.host_link)
    assert (seats_of(host, "player")[2], points_in(room)) == ("Hard", before)
    back = phone(room.join_link, "Ada")
    assert guests_of(host)[0]["is_known"]
    room.let_in()
    assert (back.sees()["viewer"], points_in(room)) == (2, before)


def test_a_name_opens_an_absent_persons_seat_only_by_the_host(open_room, phone):
    room = open_room()
    lost = phone(room.join_link, "Ada", seat=1)
    lost.close()
    host = phone(room.host_link)
    host.until(lambda _: seats_of(host, "status")[1] == "away")
    new = phone(room.join_link, "Ada")
    assert (new.room["role"], new.room["asking"]["is_known"]) == ("guest", True)
    room.let_in()
    assert new.until(lambda _: new.room["role"] == "player").room["seat"] == 1
    with pytest.raises(ConnectionClosed, match="moved to another device"):
        phone(lost.link)


def test_a_phone_that_slept_is_told_that_it_was_removed(open_room, phone):
    room = open_room()
    ada = phone(room.join_link, "Ada")
    ada.close()
    phone(room.host_link).do("free", table=0, seat=0)
    with pytest.raises(ConnectionClosed, match="The host has removed you"):
        phone(ada.link)


def test_a_bot_plays_for_somebody_who_has_gone_until_they_return(open_room, phone, monkeypatch):
    monkeypatch.setattr(pacer, "AWAY_SECONDS", 0.2)
    room = open_room(small_game())
    phone(room.links[0]).close()
    time.sleep(0.3)
    assert room.game.history == (), "Nobody is kept waiting."
    other = phone(room.links[1])
    state = other.sees()
    assert state["prompt"] == "Player 1 is away. A bot takes over in a moment."
    assert 0 < state["remote"]["seconds"] <= 0.2
    state = other.sees(lambda state: state["choice"])
    assert (state["seats"][0]["player"], state["remote"]["away"][0]) == ("Hard", 0)
    back = phone(room.links[0])
    assert back.sees()["seats"][0]["player"] == "human"
    assert back.notes() == ["A bot played for you while you were away."]


def test_coming_and_going_does_not_wind_up_the_clock(open_room, phone):
    room = open_room(small_game(), clock=100)
    other, device = phone(room.links[1]), phone(room.links[0])
    time.sleep(0.2)
    device.close()
    other.sees(lambda state: "takes over" in state["prompt"])
    assert phone(room.links[0]).sees()["remote"]["seconds"] < 100


def test_a_phone_is_told_that_its_time_ran_out(open_room, phone):
    room = open_room(small_game(), clock=0.1)
    device = phone(room.links[1])
    assert device.until(Phone.notes).notes() == ["Your time ran out, so you passed."]


def test_a_match_goes_on_when_bots_hold_every_seat(open_room, phone):
    room = open_room(Rules(rounds=2, hand_size=3))
    phone(room.links[0])
    room.start()
    room.hand_to_bot(0)
    eventually(lambda: room.game.winners)


def test_no_bot_shares_a_persons_name(open_room, phone):
    room = open_room(tables=2, pace=60)
    for table, name in [(0, "otter"), (0, "Wren"), (1, "Ada")]:
        phone(room.join_link, name, table=table, seat=0 if name != "Wren" else 2)
    room.start()
    phone(room.join_link, "Fox", table=1, seat=2)
    room.let_in()
    eventually(lambda: "Fox" not in room.game.names)
    rows = room.standings
    bots_names = {row["name"].lower() for row in rows if row["player"] != "human"}
    assert bots_names == {"otter bot", "stoat"}

    named = open_room(seats=["human", "human", "hard"], names=["Ada", "Bo", "Ada"], pace=60)
    phone(named.links[0])
    named.start()
    assert named.game.names == ("Ada", "Otter", "Heron")


def test_a_watcher_that_comes_back_is_shown_the_table_that_it_had(open_room, opened):
    room = open_room(tables=3)
    for table, shown in [(2, 2), (7, 0), ("x", 0)]:
        watcher = Phone(room.watch_link, table)
        opened.callback(watcher.close)
        assert watcher.receive()["room"]["table"] == shown
