"""Finished matches: what is kept, and how it opens again."""

import pytest

from president_widget import Game, Give, HouseRule, PresidentError, Rules, Table, When, bots
from president_widget.storage.sqlite import user_database
from president_widget.storage.store import Capacity, MemoryStore
from president_widget.table import protocol
from tests.table.page import Page
from tests.table.test_autosave import opened
from tests.table.test_protocol import fits

WON, LOST = ["A 2", "3 4", "5 6"], ["3 4", "A", "2"]


def finished(hands=WON, store=None, **arguments):
    game = Game.from_hands(hands, Rules(rounds=1), turn=0)
    page = Page(game, store=store or user_database(), **arguments)
    page.finish_match()
    return page


def two_rounds(seed=1):
    page = opened(Rules(rounds=2, extra=[When("7", then=Give(1))]), seed=seed, seats="lowest")
    page.finish_match()
    return page


def listed(page, *fields):
    return [tuple(match[field] for field in fields) for match in page.do("history")["matches"]]


def replaying(number=1, at_end=False, page=None):
    page = page or opened()
    page.do("replay", key=listed(page, "key")[0][0], round=number, at_end=at_end)
    return page


def test_matches_are_listed_latest_first_by_opponents_and_result():
    finished(WON, seats="easy")
    finished(LOST, seats=["human", "lowest", "hard"])
    finished(WON, seats=["human", "human", "hard"])
    assert listed(opened(), "opponents", "result", "place", "unaided") == [
        ("People and Hard", "shared screen", 1, True),
        ("Hard and Lowest", "lost", 3, True),
        ("Easy", "won", 1, True),
    ]


def test_what_the_page_is_sent_has_the_declared_shapes():
    page = two_rounds()
    assert fits(page.do("rated"), protocol.Rated)
    opened(seed=3).take_turn()
    record = page.do("history")
    assert fits(record, protocol.PlayerRecord) and record["ratings"]
    assert fits(page.do("rounds", key=record["matches"][0]["key"]), protocol.FinishedRounds)
    assert fits(opened().state, protocol.Snapshot)


def test_a_match_that_nobody_played_by_hand_is_not_kept():
    opened(Rules(rounds=1), seed=1).game.play_out(bots.lowest)
    page = opened()
    page.deal(people=0, rounds=1, difficulty="easy")
    assert page.game.phase == "match_over" and listed(page, "key") == []


def test_undoing_a_lost_match_does_not_turn_it_into_a_win():
    page = opened(Game.from_hands(["3 2", "A", "K"], Rules(rounds=1), turn=0), seats="lowest")
    page.play("3")
    page.finish_match()
    while "undo" in page.state["can"]:
        page.do("undo")
    page.play("2")
    page.finish_match()
    assert page.game.winners == (0,) and listed(page, "result", "unaided") == [("lost", True)]


def test_a_cell_gets_the_games_and_a_frame():
    first, second = two_rounds(), finished(LOST)
    history = Table().history
    assert [game.history for game in history] == [first.game.history, second.game.history]
    assert history[-1].phase == "match_over" and history[:1][0].rules == first.game.rules
    frame = history.to_pandas()
    assert list(frame["game"]) == ["Classic variant", "Classic"]
    assert list(frame["points"]) == [first.game.scores[0], second.game.scores[0]]
    assert str(frame["ended"].dt.tz) == "UTC"
    with pytest.raises(IndexError):
        history[2]


def test_clearing_leaves_only_the_statistics():
    page = two_rounds()
    counts = page.counts
    Table().history.clear()
    assert (len(Table().history), Table().history.ratings, page.counts) == (0, {}, counts)
    kinds = {key.split()[0] for key in user_database().transact(dict, writes=False)}
    assert kinds <= {"format", "conduct", "last", "matches_won", "rounds_played", "times_president"}


def test_a_bots_name_stays_text_in_a_cell():
    def bot(view):
        return view.legal_moves[0]

    bot.__name__ = "<b>x"
    finished(seats=bot)
    assert "&lt;b&gt;x" in Table().history._repr_html_()


@pytest.mark.parametrize(("capacity", "kept"), [((2, 10**6), 2), ((100, 1), 1)])
def test_past_a_limit_the_oldest_go_whole(capacity, kept):
    store = MemoryStore()
    store.capacity = Capacity(*capacity, unfinished=20)
    for seats in "easy", "hard", "lowest":
        page = finished(store=store, seats=seats)
    assert listed(page, "opponents") == [("Lowest",), ("Hard",)][:kept]
    assert sum(key.startswith("finished ") for key in store.texts) == kept


def test_a_replay_steps_through_the_moves_that_were_made():
    played = two_rounds().game
    page = replaying(2)
    assert (page.game.round, page.game.phase) == (2, "exchange")
    page.do("seek", at=page.state["length"])
    assert page.game.history == played.history


def test_any_round_opens_for_review():
    finished(["3 2", "A", "K"])
    page = replaying(at_end=True)
    assert page.do("review", index=0)["choice"]["hand"] == ["3C", "2C"]


def test_nothing_done_in_a_replay_is_saved_or_counted():
    two_rounds()
    before = user_database().transact(dict, writes=False)
    page = replaying(2)
    page.do("set", name="autoplay", value=True)
    page.finish_match()
    assert page.game.phase == "match_over"
    assert user_database().transact(dict, writes=False) == before


def test_the_match_on_the_table_comes_back_after_a_replay():
    finished()
    page = opened(seed=1)
    page.take_turn()
    game, hand = page.game, page.state["seats"][0]["hand"]
    page.do("new_match")
    replaying(page=replaying(page=page))
    page.do("new_match")
    page.do("close_setup")
    assert page.game is game and page.state["seats"][0]["hand"] == hand
    page.finish_round()
    assert page.counts[1] == 2


def test_a_damaged_match_costs_only_itself():
    finished(), finished(LOST)
    page = opened()
    (latest,), (earlier,) = listed(page, "key")
    user_database().transact(lambda texts: texts.update({f"finished {latest}": "{"}), writes=True)
    assert "damaged" in page.send("rounds", key=latest)["reason"]
    assert page.do("rounds", key=earlier)["rounds"][0]["title"] == "President"


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"key": 3}, "key"),
        ({"key": "x"}, "no longer"),
        ({"round": 2}, "round"),
        ({"at_end": "no"}, "at_"),
    ],
)
def test_a_bad_request_for_a_replay_is_refused(fields, words):
    finished()
    page = opened()
    good = {"key": listed(page, "key")[0][0], "round": 1, "at_end": False}
    assert words in page.send("replay", **good | fields)["reason"] and page.state["setup"]


class Quiet(HouseRule):
    pass


def test_a_match_under_a_class_opens_once_that_is_supplied():
    page = opened(Game.from_hands(WON, Rules(rounds=1, extra=[Quiet()]), turn=0))
    page.finish_match()
    table = Table()
    with pytest.raises(PresidentError, match=r"table\.supply\(Quiet\(\)\)"):
        table.history[0]
    table.supply(Quiet())
    assert table.history[0].history == page.game.history
