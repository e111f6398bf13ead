"""No byte that a device is sent, and no pause, tells of another seat's cards."""

import json
import re
import time

import pytest

from president_widget import Game, Rules, bots
from president_widget.hosts.room.tables import thinking
from tests.room.devices import eventually, hidden_cards_in, play_until

SEED = 271828182845
BOMBS = Rules(bombs=True, out_of_turn=["bomb"])


def with_bombs(*holders):
    """Seat 0 is to lead, and seat 1 is next. The holders would be asked out of turn."""
    hands = ["3C KC AC", "4D 9D", "5C 5D 5H 6S", "7C 7D 7H 8S"]
    for seat in holders:
        hands[seat] = hands[seat][:-2] + hands[seat][0] + "S"
    return Game.from_hands(hands, BOMBS, turn=0)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["scum", "daifugo", "tien-len"])
def test_no_frame_names_a_hidden_card(open_room, phone, preset):
    room = open_room(Game(preset).rules.replace(rounds=2), seed=SEED, hints=True, window=0.001)
    devices = {seat: phone(room.links[seat]) for seat in (0, 2)}
    onlookers = [phone(room.watch_link), phone(room.host_link), phone(room.join_link)]
    room.start()
    play_until(lambda: room.game.winners, devices.values())
    for seat, device in [*devices.items(), *((None, device) for device in onlookers[:2])]:
        device.sees(lambda state: state["phase"] == "match_over")
        assert hidden_cards_in(device.frames, room.game, seat) == set()
        assert str(room.game.seed) not in json.dumps(device.frames)
    assert hidden_cards_in(devices[0].frames, room.game, 2), "The check itself finds nothing."
    onlookers[2].catch_up()
    assert not any("state" in frame for frame in onlookers[2].frames)
    tokens = [link.partition("#")[2] for link in (room.host_link, *room.links.values())]
    for device in (*devices.values(), onlookers[0], onlookers[2]):
        assert not re.search("|".join(tokens), json.dumps(device.frames))


def all_that_others_see(room, phone, declines):
    devices = [phone(link) for link in (*room.links.values(), room.watch_link)]
    for device in devices:
        device.catch_up()
        device.frames.clear()
    start = time.monotonic()
    devices[0].do("play", cards=["3C"])
    if devices[2].sees(lambda state: state["pile"])["choice"] and declines:
        devices[2].do("pass")
    devices[1].sees(lambda state: state["choice"])
    assert time.monotonic() - start >= 0.2
    others = [devices[n] for n in (0, 1, 3, 4)]
    for device in others:
        device.catch_up()
        device.do("log")
    return re.sub(r'"seconds": [\d.]+', "", json.dumps([device.frames for device in others]))


@pytest.mark.slow
def test_the_window_looks_the_same_whether_or_not_anybody_is_asked(open_room, phone):
    nobody, silent, declining = (
        all_that_others_see(open_room(with_bombs(*holders), window=0.2), phone, declines)
        for holders, declines in [((), False), ((2,), False), ((2,), True)]
    )
    assert nobody == silent == declining
    assert "Anyone may cut in" in nobody


def test_all_are_asked_at_once_and_the_first_to_play_has_it(open_room, phone):
    room = open_room(with_bombs(2, 3), window=30)
    first, third, fourth = (phone(room.links[seat]) for seat in (0, 2, 3))
    first.sees()
    first.move()
    for device in (third, fourth):
        assert device.sees(lambda state: state["choice"])["choice"]["fleeting"]
    assert phone(room.links[1]).sees()["choice"] is None
    assert fourth.move()["status"] == "ok"
    assert third.move()["status"] == "stale"
    assert not room.game.hands[3]
    assert len(room.game.hands[2]) == 4


def test_a_bot_cuts_in_only_as_the_window_ends(open_room, phone):
    room = open_room(with_bombs(2), seats=["human", "human", bots.hard, "human"], window=0.2)
    device = phone(room.links[0])
    device.sees()
    start = time.monotonic()
    device.move()
    device.sees(lambda state: not state["seats"][2]["hand"])
    assert time.monotonic() - start >= 0.2


@pytest.mark.slow
@pytest.mark.parametrize("hand", ["4D 9D", "2D 9D"], ids=["must pass", "may play"])
def test_master_is_never_quicker_than_its_longest_thought(open_room, phone, monkeypatch, hand):
    monkeypatch.setattr(thinking, "MASTER_SECONDS", 0.4)
    game = Game.from_hands(["KC 3C", hand, "5C 6S", "7C 8S"], BOMBS, turn=0)
    device = phone(open_room(game, seats=["human", "master", "human", "human"]).links[0])
    device.sees()
    start = time.monotonic()
    device.do("play", cards=["KC"])
    device.sees(lambda state: state["at"] == 2)
    assert time.monotonic() - start >= 0.4


def test_a_users_bot_takes_as_long_over_a_forced_pass_as_over_a_choice(open_room, phone):
    def ponderous(view):
        time.sleep(0.2 * (len(view.legal_moves) > 1))
        return "pass"

    game = Game.from_hands(["3C KC 5D", "4D 9D", "5C 6S"], turn=0)
    room = open_room(game, seats=["human", ponderous, "human"])
    device = phone(room.links[0])
    for card, at in [("3C", 2), ("KC", 5)]:
        device.sees(lambda state: state["choice"])
        start = time.monotonic()
        device.do("play", cards=[card])
        device.sees(lambda state, at=at: state["at"] == at)
        assert time.monotonic() - start >= 0.2
        game.play("pass")


def test_a_bot_that_is_next_thinks_during_the_window(open_room):
    asked = []
    game = with_bombs()
    open_room(game, seats=["human", asked.append, "human", "human"], window=30)
    game.play("3C")
    eventually(lambda: asked)
    assert len(game.history) == 1


def test_no_room_has_a_seed_that_could_be_searched_for(open_room):
    assert min(open_room(*game).game.seed for game in [(), (Game(),)]) > 2**32


def test_a_call_for_a_revolution_has_a_window_for_any_deal(open_room, phone):
    def seen(*hands):
        game = Game.from_hands(["12 12 9 3", *hands], "dalmuti", previous=[0, 1, 2, 3])
        return phone(open_room(game, window=30).links[0]).sees() | {"remote": None}

    apart = seen("11 11 8 JESTER", "10 10 7 JESTER", "12 11 6 1")
    assert apart == seen("11 11 8 7", "10 10 JESTER JESTER", "12 11 6 1")
    assert (apart["choice"], apart["prompt"]) == (None, "A revolution can be called only now.")
