import json
import random
import re
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.endurance import random_rules
from president_widget import Game, HouseRule, IllegalMove, PresidentError, Rules, bots
from president_widget.table.intents import handle
from tests.table.page import Page

CARD = re.compile(r'"((?:10|[2-9JQKA])[CDHS])"|((?:10|[2-9JQKA])[♣♦♥♠])')
SUITS = str.maketrans("♣♦♥♠", "CDHS")


def position(*hands, seats="lowest", **options):
    return Page(Game.from_hands(hands, Rules(rounds=1), turn=0), seats=seats, **options)


def cards_in(data):
    text = json.dumps(data, ensure_ascii=False)
    return {(a or b).translate(SUITS) for a, b in CARD.findall(text)}


@pytest.mark.slow
@settings(max_examples=25)
@given(st.integers(0, 2**32))
def test_any_rules_can_be_played_to_the_end_from_snapshots_alone(seed):
    rules = random_rules(random.Random(seed)).replace(rounds=2)
    page = Page(rules, seed=seed, seats="random")
    page.finish_match()
    assert page.state["phase"] == "match_over"
    assert page.state["result"]["winners"] == list(page.game.winners)


@pytest.mark.slow
@pytest.mark.parametrize("seats", ["random", ["human", "random", "human", "random"]])
def test_the_page_never_hears_of_a_hidden_card(seats):
    page = Page(Rules(rounds=3), seed=3, seats=seats)
    while page.state["phase"] != "match_over":
        state = page.state
        view = page.game.view(state["viewer"])
        played = {card for e in view.events if e.kind == "play" for card in e.cards}
        own = {*view.hand, *(card for e in view.events for card in e.cards)}
        known = played if state["cover"] else played | own
        assert cards_in([state, page.do("log")]) <= known
        if state["cover"]:
            page.do("uncover")
        elif state["turn"] is None:
            page.do("next_round")
        else:
            page.take_turn()


def test_each_dimmed_rank_has_its_reason():
    page = Page(Game.from_hands(["4 4 9 K K", "5", "6", "7"], turn=0, pile="8 8"))
    assert page.state["prompt"] == "Your turn: beat two 8s, or pass."
    assert page.state["choice"] == {
        "plays": [{"cards": ["K", "K"], "name": "two kings"}],
        "more": False,
        "pass": True,
        "give": 0,
        "ask": [],
        "fleeting": False,
        "reasons": {
            "4": "Two 4s do not beat two 8s.",
            "9": "The pile is a pair, and you hold only one 9.",
        },
    }


def test_a_move_and_the_replies_come_as_one_snapshot():
    page = position("3 4 A", "5 6", "7 8", "9 10")
    before = page.state
    page.play("3")
    assert page.state["revision"] == before["revision"] + 1
    assert page.state["epoch"] == before["epoch"]
    assert [(e["id"], e["kind"], e["seat"]) for e in page.state["events"]] == [
        (n + 1, "play", n) for n in range(4)
    ]
    assert [play["seat"] for play in page.state["pile"]] == [1, 2, 3]


def test_an_automatic_pass_is_announced_and_can_be_switched_off():
    page = position("3 4", "5 6", "7 8", "9 10")
    page.play("3")
    assert "You could not play, and passed." in [e["text"] for e in page.state["events"]]
    page = position("3 4", "5 6", "7 8", "9 10", auto_pass=False)
    page.play("3")
    assert page.state["prompt"] == "You have no answer to a 9, so pass."
    assert page.state["choice"]["plays"] == []


def test_the_exchange_shows_what_was_given_and_got():
    game = Game.from_hands(["3C 4C 9C", "5C 6C", "7C 8C", "3D AD 2D"], previous=[0, 1, 2, 3])
    page = Page(game, seats="lowest")
    assert page.state["exchange"] == {"seat": 3, "gave": [], "got": ["AD", "2D"]}
    assert page.state["prompt"] == "Choose two cards to give back to Fox."
    page.play("3C 4C")
    assert page.state["exchange"]["gave"] == ["3C", "4C"]
    assert [e["cards"] for e in page.state["events"]] == [["3C", "4C"], ["back"]]
    page.play("9C")
    assert page.state["exchange"] is None


def test_a_double_click_plays_once():
    page = position("3 4 A", "5 6", "7 8", "9 10")
    click = {"id": "a", "revision": page.state["revision"], "type": "play", "cards": ["A"]}
    assert handle(page.table, click) == {"id": "a", "status": "ok"}
    history = page.game.history
    assert handle(page.table, click) == {"id": "a", "status": "stale"}
    assert page.game.history == history


def test_an_illegal_move_is_refused_with_its_reason():
    page = position("3 4", "5", "6", "7")
    before = page.state
    assert page.send("pass")["reason"] == "You lead, so you cannot pass."
    assert page.state == before


def test_the_page_cannot_move_for_a_bot():
    page = position("3 4", "5 6", "7 8", "9 10", autoplay=False)
    page.play("3")
    assert page.send("play", cards=["5"])["reason"] == "It is not your turn."
    assert page.state["prompt"] == "Paused. Step lets Otter move."
    page.do("step")
    assert page.game.turn == 2


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner),
    max_leaves=4,
)
KINDS = [
    "play",
    "pass",
    "deal",
    "set",
    "seek",
    "resume",
    "next_round",
    "undo",
    "step",
    "rules",
    "standings",
    "log",
    "next",
]
OPTION_KEYS = list(Page().state["setup"]["options"])
INTENTS = st.fixed_dictionaries(
    {"type": st.sampled_from(KINDS) | JUNK},
    optional={
        "name": st.sampled_from(["pace", "reveal", "store"]) | JUNK,
        "options": st.dictionaries(st.sampled_from(OPTION_KEYS), JUNK, max_size=2) | JUNK,
        **dict.fromkeys(["id", "cards", "value", "at", "line", "round", "before"], JUNK),
    },
)


@pytest.mark.slow
@settings(max_examples=400)
@given(INTENTS | JUNK, st.sampled_from([None, 5]))
def test_a_malformed_intent_is_refused_in_words_and_changes_nothing(intent, seed):
    page = Page(seed=seed, seats="lowest")
    before, game, history = page.state, page.game, page.game.history
    if isinstance(intent, dict):
        intent = {"revision": before["revision"]} | intent
    reply = handle(page.table, intent)
    json.dumps([reply, page.table.snapshot], allow_nan=False)
    if reply["status"] != "ok":
        assert not re.match(r"\w+Error", reply["reason"])
        assert (page.state, page.game, page.game.history) == (before, game, history)


def test_a_shared_screen_covers_the_hand_between_people():
    page = position("3 K", "4 A", "5 6", "7 8", seats=["human", "human", "lowest", "lowest"])
    assert page.state["cover"] == "Pass the screen to Player 1."
    assert page.send("play", cards=["3"])["status"] == "refused"
    page.do("uncover")
    assert page.state["prompt"].startswith("Player 1, your lead")
    page.play("3")
    assert (page.state["cover"], page.state["viewer"]) == ("Pass the screen to Player 2.", 1)
    assert {card for seat in page.state["seats"] for card in seat["hand"]} == {"back"}


def test_bots_alone_play_a_round_and_wait():
    page = Page(seats=["lowest"] * 5, seed=1)
    assert (page.state["phase"], len(page.state["seats"])) == ("round_over", 5)
    page.do("undo")
    assert page.state["at"] == page.state["length"] - 1


def test_an_endless_match_can_be_ended_and_played_again():
    page = Page("scum", seed=2, seats="lowest")
    assert page.send("end_match")["status"] == "refused"
    page.finish_round()
    scores = sorted(seat["score"] for seat in page.state["seats"])
    assert scores == [*["0 presidencies"] * 3, "1 presidency"]
    page.do("end_match")
    assert page.state["result"]["winners"] == [page.game.places.index(1)]
    page.do("play_again")
    assert (page.game.round, page.game.rules) == (1, Rules.preset("scum"))


def test_undo_takes_back_end_match_and_nothing_else():
    page = Page("scum", seed=2, seats="lowest")
    page.finish_round()
    before = page.state["can"], page.state["heading"], page.game.history
    page.do("end_match")
    page.do("undo")
    assert (page.state["can"], page.state["heading"], page.game.history) == before
    page.do("next_round")
    assert page.game.rules == Rules.preset("scum")


def test_undo_goes_back_to_the_last_real_choice_and_then_waits():
    page = position("3 4 5", "6 J", "7 Q", "8 K")
    page.play("3")
    assert sum(decision.seat == 0 for decision in page.game.history) > 1
    page.do("undo")
    assert page.game.history == ()
    assert "undo" not in page.state["can"]
    with pytest.raises(IllegalMove, match="no move to undo"):
        page.table.undo()


def test_undo_crosses_into_the_round_before():
    page = Page(seed=4, seats="lowest")
    page.finish_round()
    page.do("next_round")
    page.do("undo")
    assert (page.game.round, page.game.turn) == (1, 0)
    assert len(page.game.legal_moves) > 1


def test_after_an_undo_in_a_cell_nothing_moves_until_a_step():
    page = position("3 4 A", "5 6", "7 8", "9 10")
    page.play("3")
    page.game.undo()
    page.game.change_rules(jokers=1)
    page.table.set("pace", 0)
    assert (page.game.turn, page.state["events"]) == (3, [])
    page.do("step")
    assert page.game.turn == 0


def test_a_branch_keeps_the_line_that_it_left():
    page = Page(Rules(rounds=2), seed=7, seats="lowest")
    start = page.state["at"]
    page.finish_match()
    first_line = page.game.history
    page.do("seek", at=start)
    assert (page.state["at"], page.state["length"]) == (start, len(first_line))
    page.take_turn()
    assert page.do("timeline")["lines"] == []
    page.do("seek", at=start)
    page.do("play", cards=page.state["choice"]["plays"][-1]["cards"])
    second_line = page.game.history
    [left] = page.do("timeline")["lines"]
    page.do("seek", at=left["length"], line=left["line"])
    assert (page.game.history, page.game.phase) == (first_line, "match_over")
    page.do("seek", at=len(second_line), line=0)
    assert page.game.history == second_line


def test_each_line_is_listed_once_by_the_move_that_sets_it_apart():
    page = position("3C 4C 5C 2C", "6 7", "8 9", "10 J", autoplay=False)

    def labels_after(*cards):
        for card in cards:
            page.do("seek", at=0)
            page.play(card)
        return [line["label"] for line in page.do("timeline")["lines"]]

    assert labels_after("3C", "4C", "5C") == [
        "Line 1: You played 3♣ at move 1 of 1",
        "Line 2: You played 4♣ at move 1 of 1",
    ]
    assert labels_after("3C", "4C", "3C", "4C") == [
        "Line 1: You played 5♣ at move 1 of 1",
        "Line 2: You played 3♣ at move 1 of 1",
    ]


def test_the_end_of_an_earlier_round_can_be_reached_and_reviewed():
    page = position("2", "3", "4")
    page.game.change_rules(rounds=2)
    page.finish_round()
    result, at = page.state["result"], page.state["at"]
    page.do("next_round")
    page.take_turn()
    length = page.state["length"]
    page.do("seek", at=at, before_deal=True)
    assert (page.state["result"], page.state["length"]) == (result, length)
    assert page.do("review", index=0)["total"] == 0
    page.do("seek", at=at)
    assert (page.game.round, page.do("timeline")["lines"]) == (2, [])


def test_standings_and_the_log_come_on_request():
    page = Page(Rules(rounds=25), seed=1, seats=["lowest"] * 4)
    page.finish_match()
    assert [r["round"] for r in page.do("standings")["rounds"]] == list(range(6, 26))
    earlier = page.do("standings", before=6)
    assert [r["titles"] for r in earlier["rounds"]] == [
        [*s.titles] for s in page.game.standings[:5]
    ]
    assert (earlier["totals"], sum(earlier["presidencies"])) == (list(page.game.scores), 25)
    assert page.do("log", round=3)["lines"][0]["text"] == "Round 3 was dealt."


def test_the_rules_screen_follows_the_choices_on_the_start_screen():
    page = Page()
    assert "bomb" not in str(page.do("rules"))
    assert "never out of turn" in str(page.do("rules", options={"bombs": True}))


def test_the_rules_screen_follows_a_change_of_length():
    page = Page(seed=1, seats="lowest")
    page.game.change_rules(rounds=2, bombs=True)
    assert "after two rounds" in str(page.do("rules"))
    assert "bomb" not in str(page.do("rules"))


def test_nobody_moves_behind_the_start_screen_until_a_cell_acts():
    page = Page(seats=["lowest"] * 4)
    assert page.state["setup"] and page.game.history == ()
    page.game.step(bots.lowest)
    assert (page.state["setup"], page.game.phase) == (None, "round_over")


@pytest.mark.parametrize(
    ("bot", "words"),
    [(lambda view: 1 / 0, "ZeroDivisionError"), (lambda view: "3", "You hold no 3s")],
)
def test_a_failing_bot_shows_on_the_table_and_can_be_replaced(bot, words):
    page = position("3 4 A", "5 6", "7 8", "9 10", seats=bot)
    page.play("3")
    assert words in page.state["error"] and "seat 1" in page.state["error"]
    assert page.game.turn == 1
    page.table.seat("lowest")
    page.do("step")
    assert (page.state["error"], page.game.turn) == (None, 0)


def test_a_failing_rule_is_named_and_the_game_stays():
    class Broken(HouseRule):
        def after(self, view, move):
            if move.rank == "4":
                raise KeyError("oops")

    page = Page(Game.from_hands(["3 4", "5", "6"], Rules(extra=[Broken()]), turn=0))
    assert "Broken" in page.send("play", cards=["4"])["reason"]
    assert page.game.history == ()


def test_a_failing_subscriber_shows_on_the_table():
    page = position("3 4 A", "5 6", "7 8", "9 10")
    page.game.subscribe(lambda game: [][0])
    page.play("3")
    assert "IndexError" in page.state["error"]
    assert page.game.turn == 0


def test_of_two_tables_on_one_game_the_last_used_plays_the_bots():
    game = Game.from_hands(["3 4 A", "5 6", "7 8", "9 10"], turn=0)
    old, new = Page(game, seats="lowest"), Page(game, seats="lowest", autoplay=False)
    game.play("3")
    assert (game.turn, old.state["turn"], new.state["turn"]) == (1, 1, 1)
    old.do("step")
    assert (game.turn, old.state["turn"], new.state["turn"]) == (0, 0, 0)


def test_a_cell_waits_while_the_bots_reply_to_the_page():
    thinking, cell_has_tried = threading.Event(), threading.Event()

    def slow(view):
        thinking.set()
        cell_has_tried.wait(0.1)
        return bots.lowest(view)

    page = position("3 4 A", "5 6", "7 8", "9 10", seats=slow)
    click = threading.Thread(target=page.play, args=["3"])
    click.start()
    thinking.wait()
    page.game.play("A")
    cell_has_tried.set()
    click.join()
    assert [decision.seat for decision in page.game.history[:5]] == [0, 1, 2, 3, 0]
    assert page.state["at"] == len(page.game.history)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"subject": Rules(), "seats": ["human"] * 5}, "seats has 5 entries"),
        ({"seats": ["human"]}, "number of seats"),
        ({"seats": "genius"}, "'genius' cannot take a seat"),
        ({"seats": 4}, "seats must be"),
        ({"subject": Game(), "seed": 1}, "leave seed out"),
        ({"subject": Rules(), "names": ["a"]}, "names must be"),
        ({"subject": 7}, "a Game, Rules"),
        ({"subject": "first-trick"}, r"give Lesson.load\('first-trick'\)"),
        ({"pace": -1}, "pace must be"),
    ],
)
def test_wrong_arguments_are_named(arguments, words):
    with pytest.raises(PresidentError, match=words):
        Page(**arguments)


@pytest.mark.parametrize(
    ("rules", "heading"),
    [
        (Rules(players=5, rounds=3), "Classic · Round 1 of 3"),
        (Rules(clearing_ranks=["8"]), "Classic variant · Round 1 of 5"),
        (Rules.preset("scum").replace(jokers=2), "Scum variant · Round 1"),
    ],
)
def test_the_heading_names_a_preset_only_for_its_own_rules(rules, heading):
    assert Page(rules).state["heading"] == heading
