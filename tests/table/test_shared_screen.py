"""On a shared screen, a forced pass looks like a chosen one."""

from president_widget import Game
from tests.table.page import Page


def seen_by_all(second_hand):
    """All but the cards themselves, as Player 2 gets a king to beat, passes, and undoes that."""
    game = Game.from_hands(["3C KC AC", second_hand, "5C 6C", "7C 8C"], turn=0)
    page, seen = Page(game, seats=["human", "human", "lowest", "lowest"]), []
    for kind in ["uncover", "play", "uncover", "pass", "undo"]:
        page.do(kind, cards=["KC"])
        seen.append({key: page.state[key] for key in page.state.keys() - {"seats", "choice"}})
    return seen


def test_nothing_tells_whether_a_person_could_play():
    assert seen_by_all("4D 5D") == seen_by_all("4D AD")
