"""On a shared screen, a forced pass looks like a chosen one."""

from president_widget import Game, Rules
from president_widget.game.game import match_of
from president_widget.table.sharing import may_cut_in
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


def test_a_person_may_cut_in_where_a_skip_cleared_the_pile():
    rules = Rules(equal_rank="skip", complete_set=True, out_of_turn=["complete"])
    game = Game.from_hands(["7C 7D 7H 4C", "7S 5C"], rules, turn=0)
    game.play("7C")
    game.play("7S")
    assert (game.phase, game.turn) == ("interrupt", 0)
    game.play("pass")
    assert not game.pile
    assert may_cut_in(match_of(game), (0, 1)) == [0]
