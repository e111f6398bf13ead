import pytest

from president_widget import Game, Rules, bots
from tests.table.page import Page


def winner_first():
    """The 2 and then the 3 goes out first. The 3 first lets Otter out."""
    return Page(Game.from_hands(["3 2", "4", "5", "6"], Rules(rounds=1), turn=0))


def test_a_hint_names_its_cards_and_reason():
    hint = winner_first().do("hint")
    assert hint["cards"] == ["2C"] and hint["text"].startswith("Play 2♣. ")


def test_the_analysis_puts_the_best_move_first():
    best, worst = winner_first().do("analyse")["moves"]
    assert (best["cards"], best["points"], best["president"]) == (["2C"], 2, 1)
    assert worst["president"] == 0


def test_a_review_finds_the_mistake_and_leads_back_to_it():
    page = winner_first()
    assert page.send("review", index=0)["status"] == "refused"
    page.play("3")
    page.finish_round()
    choice = page.do("review", index=0)["choice"]
    assert (choice["played"], choice["better"]) == (["3C"], ["2C"]) and choice["cost"] > 1
    page.do("seek", at=choice["at"])
    page.play("2")
    page.finish_round()
    assert page.do("review", index=0)["choice"]["better"] is None


def test_an_analysis_says_when_its_order_means_nothing():
    def note(*hands):
        return Page(Game.from_hands(hands, turn=0)).do("analyse")["note"]

    assert note("A 2", "3", "4").endswith("not clearly better than one other.")
    assert "clearly" not in note("3 2", "4", "5")


def test_the_analysis_and_the_review_show_what_a_wild_card_stands_for():
    rules = Rules(rounds=1, jokers=1, wild_jokers=True, runs="suited")
    page = Page(Game.from_hands(["5H 6H JK", "2", "A", "K"], rules, turn=0))
    moves = [move["cards"] for move in page.do("analyse")["moves"]]
    assert ["5H", "6H", "JK=7H"] in moves and ["JK=4H", "5H", "6H"] in moves
    page.game.play("JK=4H 5H 6H")
    page.finish_round()
    assert page.do("review", index=0)["choice"]["played"] == ["JK=4H", "5H", "6H"]


def test_the_analysis_names_the_ranks_to_ask_for():
    rules = Rules(tribute="asked", exchange=(1, 0))
    game = Game.from_hands(["3", "4", "5", "2 6"], rules, previous=[0, 1, 2, 3])
    moves = Page(game).do("analyse")["moves"]
    assert sorted(move["cards"] for move in moves) == sorted([str(m)] for m in game.legal_moves)


def test_an_imagined_game_of_a_later_round_plays_on_at_the_table():
    real = Game(Rules(rounds=3), seed=1)
    real.play_out(bots.lowest)
    real.next_round()
    page = Page(real.view(0).imagine())
    page.finish_round()
    assert [each["round"] for each in page.do("standings")["rounds"]] == [2]
    assert page.do("standings")["totals"] == list(page.game.scores)
    assert page.do("log")["lines"][0]["text"] == "Round 2 was dealt."
    assert "from_hands" in page.do("code")
    page.do("next_round")
    page.do("undo")
    assert page.game.round == 2


def test_one_game_is_sent_without_margins_and_with_what_is_proved():
    answer = Page(Game.from_hands(["3 5 6 A", "4 6 10 A"], turn=0)).do("analyse")
    three = answer["moves"][0]
    assert (three["points"], three["margins"], three["sure"]) == (2, None, -2)
    assert "in one game" in answer["note"] and "clearly" not in answer["note"]


# Only the 9 is sure to go out first, which nobody can tell from seat 0's cards.
HIDDEN_WIN = ["5 9 10 J 2", "3 9 K", "3 10 Q"]


def test_hint_and_analysis_use_a_proof_only_while_the_hands_are_open():
    page = Page(Game.from_hands(HIDDEN_WIN, turn=0))
    closed = page.do("hint"), page.do("analyse")
    assert "Proved" not in str(closed) and {move["sure"] for move in closed[1]["moves"]} == {None}

    page.do("set", name="reveal", value=True)
    hint, analysis = page.do("hint"), page.do("analyse")
    assert hint["text"].startswith("Play 9♣. Proved: it makes sure of +2 points (President).")
    assert analysis["proof"].startswith("Proved: if you play 9♣, you are sure of +2 points")
    assert [(m["cards"], m["sure"]) for m in analysis["moves"][:2]] == [(["9C"], 2), (["5C"], 0)]

    page.do("set", name="reveal", value=False)
    assert (page.do("hint"), page.do("analyse")) == closed


@pytest.mark.parametrize("rival", ["lowest", "random", "expert"])
def test_following_proved_hints_gets_what_the_first_one_promised(rival):
    page = Page(Game.from_hands(HIDDEN_WIN, turn=0), seats=["human", rival, rival], reveal=True)
    while page.game.turn == 0:
        hint = page.table.hint()
        assert "Proved" in hint.reason and "+2 points" in hint.reason
        page.game.play(hint.move)
    assert page.game.standings[0].places[0] == 1


def test_a_lost_position_keeps_experts_move():
    game = Game.from_hands(["3 5 6 A", "4 6 10 A"], turn=0)
    hint = Page(game, reveal=True).table.hint()
    assert hint.move == bots.expert(game.view(0))
    assert hint.reason.startswith("Proved: against the best defence, every move ends in −2 points")


@pytest.mark.parametrize("hands", [["5 9 2", 2, 2], ["5 9 2", "3 K", 2]])
def test_hands_that_were_dealt_to_fit_prove_nothing(hands):
    page = Page(Game.from_hands(hands, turn=0), reveal=True)
    analysis = page.do("analyse")
    assert "Proved" not in page.do("hint")["text"] and not analysis["proof"]
    assert analysis["note"].endswith("so the open hands are not used.")


def test_open_hands_with_too_many_cards_change_no_hint():
    hints = [Page(Game(seed=3), reveal=reveal).do("hint") for reveal in (False, True)]
    assert hints[0] == hints[1]
