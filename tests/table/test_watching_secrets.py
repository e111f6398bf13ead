"""A table that watches a room's game does not show that somebody there is asked in secret."""

from president_widget.seating import Seating
from president_widget.table.watching import in_rooms
from tests.table.page import Page
from tests.table.test_secrets import with_bomb, with_jesters


def watching(game):
    in_rooms[game] = Seating.of(["human"] * 4, None, 4)
    return Page(game)


def test_it_looks_the_same_whether_or_not_a_seat_is_asked():
    assert watching(with_jesters(1)).state == watching(with_jesters(None)).state
    holding, lacking = pages = [watching(with_bomb(has)) for has in (True, False)]
    for page in pages:
        page.game.play("3C")
    assert holding.game.phase == "interrupt"
    assert holding.state == lacking.state


def test_a_called_revolution_takes_back_the_tributes_that_were_shown():
    page = watching(with_jesters(1))
    epoch = page.state["epoch"]
    page.game.play("JK JK")
    assert [len(seat["hand"]) for seat in page.state["seats"]] == [6] * 4
    assert page.state["epoch"] > epoch
