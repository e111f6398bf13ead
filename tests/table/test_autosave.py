import pytest

from president_widget import Game, Give, Rules, When, bots
from president_widget.rules.presets import PRESETS
from president_widget.storage.changes import put
from president_widget.storage.sqlite import user_database
from president_widget.storage.unfinished import round_entry
from tests.table.page import Page


def opened(*args, **kwargs):
    return Page(*args, store=user_database(), **kwargs)


def round_of(page, number):
    return round_entry(page.table.live.autosave.version.key, number)


def continued():
    page = opened()
    page.do("resume")
    return page


def test_the_start_screen_opens_with_the_options_last_used():
    opened().deal(players=5, jokers=2, difficulty="easy", auto_pass=False)
    page = opened()
    assert page.game.rules == Rules(players=5, jokers=2)
    assert (page.state["setup"]["options"]["difficulty"], page.state["auto_pass"]) == (
        "easy",
        False,
    )


def test_saved_options_never_override_arguments():
    opened().deal(players=5, jokers=2, difficulty="easy", auto_pass=False)
    page = opened(seed=7)
    assert (page.game.rules, page.state["auto_pass"]) == (Rules(), True)
    assert page.state["seats"][1]["player"] == "Hard"
    page = opened(seats=["lowest", "human", "random"], names=["a", "b", "c"], auto_pass=True)
    page.deal()
    assert [(seat["name"], seat["player"]) for seat in page.state["seats"]] == [
        ("a", "Lowest"),
        ("b", "human"),
        ("c", "Random"),
    ]
    assert page.state["auto_pass"]


def test_continue_opens_the_match_where_it_stood():
    page = opened("scum", seed=3, seats="easy", names=["Ü", "b", "c", "d"])
    page.finish_round()
    page.game.change_rules(jokers=2)
    page.do("next_round")
    page.take_turn()
    assert opened().state["setup"]["resume"] == "Scum variant · Round 2"
    again = continued()
    assert (again.game.history, again.game.rules) == (page.game.history, page.game.rules)
    assert again.state["seats"] == page.state["seats"]


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_every_game_is_remembered_and_continued_with_its_when_rules(name):
    rules = Rules.preset(name).replace(extra=[When("7", then=Give(1))])
    page = opened(rules, seats="lowest", autoplay=False)
    page.do("new_match")
    page.deal()
    for _ in range(8):
        page.game.step(bots.lowest)
    assert opened().game.rules == rules
    again = continued()
    assert again.game.rules == rules and again.game.history[:8] == page.game.history[:8]


def test_an_option_that_a_game_has_on_is_remembered_as_off():
    rules = Rules.preset("daifugo").replace(suit_lock=False)
    page = opened(rules, autoplay=False)
    page.do("new_match")
    page.deal()
    assert opened().game.rules == rules


def test_continue_remembers_a_hint_and_counts_the_rest():
    page = opened(Game.from_hands(["A 2", "3 4", "5 6"], Rules(rounds=1), turn=0))
    page.play("A")
    page.do("hint")
    again = continued()
    again.finish_round()
    assert again.counts == (0, 1, 0)
    assert opened().state["setup"]["resume"] is None


def test_a_branch_in_an_earlier_round_replaces_the_later_rounds():
    page = opened(seed=7, seats="lowest")
    start = page.state["at"]
    for _ in range(2):
        page.finish_round()
        page.do("next_round")
    page.do("seek", at=start)
    page.do("play", cards=page.state["choice"]["plays"][-1]["cards"])
    assert continued().game.history == page.game.history


def test_two_tables_taking_turns_never_mix_their_rounds():
    first, second = opened(seed=1), opened(seed=2)
    for page in (first, second):
        page.finish_round()
        page.do("next_round")
    first.take_turn()
    assert continued().game.history == first.game.history


@pytest.mark.parametrize("is_scripted", [True, False])
def test_a_script_or_an_own_bot_leaves_the_unfinished_match_alone(is_scripted):
    page = opened(seed=1)
    page.take_turn()
    if is_scripted:
        opened(seed=2).game.play_out(bots.lowest)
    else:
        opened(seed=2, seats=lambda view: view.legal_moves[0]).take_turn()
    assert continued().game.history == page.game.history


def test_a_damaged_match_is_refused_and_the_start_screen_stays():
    first = opened(seed=1)
    first.take_turn()
    user_database().write(put(round_of(first, 1), {"hands": []}))
    page = opened()
    assert "The unfinished match cannot be opened" in page.send("resume")["reason"]
    page.deal()
    assert page.state["setup"] is None


def test_an_undo_stays_undone_and_the_timeline_keeps_what_followed():
    page = opened(seed=1, seats="lowest")
    for _ in range(3):
        page.take_turn()
    whole = page.game.history
    page.do("undo")
    page.do("undo")
    again = continued()
    assert again.game.history == page.game.history != whole
    again.do("seek", at=again.state["length"])
    assert again.game.history == whole


def test_continue_opens_at_the_last_move_wherever_the_timeline_stood():
    page = opened(seed=1, seats="lowest")
    page.finish_round()
    ended = page.state["at"]
    page.do("next_round")
    page.take_turn()
    played, stored = page.game.events, user_database().transact(dict, writes=False)
    for at in range(ended - 4, ended + 1):
        page.do("seek", at=at, before_deal=True)
        assert continued().game.events == played
    page.do("new_match")
    page.do("resume")
    assert page.game.events == played and user_database().transact(dict, writes=False) == stored


def test_a_finished_match_can_be_continued_once_its_end_is_undone():
    page = opened(Rules(rounds=1), seed=1, seats="lowest")
    page.finish_match()
    page.do("undo")
    assert continued().game.history == page.game.history


def test_a_deal_is_saved_before_its_first_move():
    page = opened()
    page.deal(rounds=1)
    assert continued().game.hands == page.game.hands
    page.finish_match()
    page.do("play_again")
    assert continued().game.hands == page.game.hands


def test_new_match_offers_the_match_that_a_deal_would_replace():
    page = opened(seed=1)
    page.take_turn()
    game = page.game
    page.do("new_match")
    assert page.state["setup"]["resume"] == "Classic · Round 1 of 5"
    page.do("resume")
    assert page.game is game and page.state["setup"] is None


def test_a_deal_for_bots_alone_leaves_the_unfinished_match():
    page = opened(seed=1)
    page.take_turn()
    opened().deal(people=0)
    assert continued().game.history == page.game.history


@pytest.mark.parametrize(
    ("number", "text", "words"),
    [(2, "{", "round 2 is damaged"), (1, "[]", "round 1 is damaged"), (2, None, "2 is missing")],
)
def test_a_damaged_round_is_named_and_costs_that_match_alone(number, text, words):
    first = opened(seed=1, seats="lowest")
    first.finish_round()
    first.do("next_round")
    key = round_of(first, number)
    user_database().transact(lambda t: t.update({key: text}) if text else t.pop(key), writes=True)
    page = opened()
    assert words in page.send("resume")["reason"]
    page.deal()
    assert page.state["error"] is None and continued().game.hands == page.game.hands


def begun():
    page = opened(Game.from_hands(["A 2", "3 4", "5 6"], Rules(rounds=1), turn=0))
    page.play("A")
    return page


def test_a_match_that_is_open_on_several_tables_counts_once():
    pages = [begun(), continued(), continued()]
    pages[0].finish_round()
    for page in pages[1:]:
        assert page.send("play", cards=["2"])["status"] == "stale"
        assert page.game.history == pages[0].game.history
    assert pages[0].counts == (1, 1, 1)


def test_a_look_at_one_table_is_an_aid_at_the_one_that_continues_it():
    first, second = begun(), continued()
    first.do("set", name="reveal", value=True)
    second.finish_round()
    assert second.counts == (0, 1, 0)


def test_continue_opens_the_match_that_it_offered():
    older, latest = opened(seed=1), opened("scum", seed=2)
    older.take_turn()
    latest.take_turn()
    older.do("set", name="pace", value=0)
    older.do("new_match")
    assert older.state["setup"]["resume"] == "Scum · Round 1"
    older.do("resume")
    assert older.game.history == latest.game.history


def test_continue_says_so_if_another_table_has_finished_the_match():
    playing = opened(Rules(rounds=1), seed=1)
    playing.take_turn()
    waiting = opened()
    playing.finish_match()
    assert "finished on another table" in waiting.send("resume")["reason"]
