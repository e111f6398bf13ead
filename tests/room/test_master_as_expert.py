"""A room says so where Master plays as Expert."""

from president_widget import Game
from president_widget.compiled import instances
from tests.room.devices import seats_of


def test_the_table_the_list_of_seats_and_the_standings_say_so(open_room, phone, monkeypatch):
    monkeypatch.setattr(instances, "_load", lambda: "No engine here.")
    room = open_room(Game.from_hands(["2C", "3C", "4C"], turn=0), seats=["human", "master", "hard"])
    device = phone(room.links[0])
    state = device.sees()
    assert state["seats"][1]["player"] == seats_of(device, "player")[1] == "Master as Expert"
    assert "No engine here." in state["notice"]
    assert "Master as Expert" in [row["player"] for row in room.standings]
