"""A table among other widgets: its traits can be assigned, linked and observed."""

import json

import pytest
from ipywidgets import Checkbox, IntSlider, Layout, dlink, interactive, link
from traitlets import TraitError

from president_widget import Game, Lesson, PresidentError, Rules, Table, bots
from president_widget.seating import Seating
from president_widget.storage.sqlite import user_database
from president_widget.table.watching import in_rooms
from tests.table.page import Page

READ_ONLY = ["turn", "phase", "scores", "picked", "last_moment", "state"]


def small_game():
    return Game.from_hands(["3 4 4 A", "5 6", "7 8", "9 10"], Rules(rounds=2), turn=0)


def open_seats(table):
    return [n for n, seat in enumerate(table.state["seats"]) if set(seat["hand"]) - {"back"}]


def stored():
    return user_database().transact(dict, writes=False)


def watching():
    game = Game(seed=1)
    in_rooms[game] = Seating.of(["human", "hard", "hard", "hard"], None, 4)
    return Table(game)


def test_new_rules_deal_the_same_seed_anew_to_the_same_players():
    table = Table(seats=["human", "easy", "lowest"], names=["A", "B", "C"], seed=7)
    Page.of(table).take_turn()
    table.rules = Rules(players=3, jokers=2)
    assert table.game.deals == Game(Rules(players=3, jokers=2), 7).deals
    assert (table.seed, table.seats) == (7, ("human", "easy", "lowest"))
    assert [seat["name"] for seat in table.state["seats"]] == ["A", "B", "C"]
    assert not any(decision.seat == 0 for decision in table.game.history)
    table.rules = "scum"
    assert (table.rules, len(table.seats)) == (Rules.preset("scum"), table.rules.players)


def test_a_seed_deals_anew_even_if_it_is_the_same():
    table = Table()
    table.seed = 7
    first = table.game
    assert (table.state["setup"], first.deals) == (None, Game(seed=7).deals)
    Page.of(table).take_turn()
    table.seed = 7
    assert table.game is not first and len(table.game.history) < len(first.history)
    table.seed = None
    assert table.seed == table.game.seed != 7
    assert len(Table().state["setup"]["unfinished"]) == 1


def test_holding_notifications_back_deals_only_once():
    table = Table(seed=1)
    with table.hold_trait_notifications():
        table.seed = 2
        game = table.game
    assert table.game is game


def test_interact_over_a_rule_deals_anew():
    table = Table(seed=7)
    controls = interactive(
        lambda jokers: setattr(table, "rules", Rules(jokers=jokers)), jokers=(0, 4)
    )
    controls.children[0].value = 4
    assert sum(map(len, table.game.deals[0])) == 56


def test_a_linked_slider_scrubs_and_changes_nothing_that_is_kept():
    table, slider = Table(seats="lowest", seed=7), IntSlider()
    dlink((table, "last_moment"), (slider, "max"))
    link((table, "moment"), (slider, "value"))
    Page.of(table).finish_round()
    end, kept = table.game.copy(), stored()
    assert slider.value == slider.max == len(end.history)
    slider.value = 9
    assert (table.game.hands, table.turn) == (end.at(9).hands, end.at(9).turn)
    assert (table.phase, table.scores, table.last_moment) == ("play", (0,) * 4, slider.max)
    table.moment = 10_000
    assert (slider.value, table.scores, stored()) == (slider.max, end.scores, kept)
    table.seed = 8
    assert slider.value == slider.max == len(table.game.history) < 4
    assert table.state["error"] is None


def test_an_observer_hears_of_each_change_once():
    table, heard = Table(small_game(), seats="lowest"), []
    table.observe(lambda change: heard.append(change.new), "scores")
    Page.of(table).finish_round()
    assert heard == [table.game.scores]


def test_the_viewer_may_be_a_bots_seat_which_is_an_aid():
    table = Table(small_game(), seats="lowest")
    page = Page.of(table)
    table.viewer = 2
    assert (open_seats(table), table.state["viewer"]) == ([2], 2)
    assert (table.state["choice"], table.state["cover"]) == (None, None)
    assert page.send("play", cards=["3"])["status"] == "refused"
    page.do("uncover")
    assert (table.viewer, open_seats(table)) == (0, [0])
    page.finish_match()
    assert not page.do("history")["matches"][0]["unaided"]


def test_among_bots_the_viewer_outlasts_a_new_deal_but_not_another_game():
    table = Table(seats=["lowest"] * 4, seed=1, autoplay=False, viewer=3)
    table.seed = 2
    assert open_seats(table) == [3]
    table.rules = Rules(players=3)
    assert (table.viewer, open_seats(table)) == (None, [])
    table.viewer = 0
    table.game = Game(seed=1)
    assert (table.viewer, open_seats(table)) == (None, [])


def test_picked_cards_last_as_long_as_their_choice():
    table, heard = Table(small_game(), seats="lowest"), []
    table.observe(lambda change: heard.append(str(change.new)), "picked")
    page, state = Page.of(table), table.state
    page.do("pick", cards=["4C", "4D"])
    assert table.state is state and page.send("pick", cards=["5C"])["status"] == "refused"
    table.pace = 0
    table.game.play(table.picked)
    assert heard == ["4C 4D", ""]


def test_a_shared_screen_stays_covered():
    table = Table(small_game(), seats=["human", "human", "easy", "easy"])
    page = Page.of(table)
    assert table.viewer is None and page.send("pick", cards=["3"])["status"] == "refused"
    with pytest.raises(PresidentError, match="Other people's hands"):
        table.viewer = 1
    page.do("uncover")
    page.do("pick", cards=["3"])
    page.play("3")
    assert (table.viewer, table.picked, open_seats(table)) == (None, (), [])
    table.reveal = True
    table.seed = 3
    assert open_seats(table) == []


@pytest.mark.parametrize("in_room", [False, True])
def test_no_trait_shows_that_another_seat_is_asked_in_secret(in_room):
    def after_a_pair(hand, phase):
        rules = Rules(complete_set=True, equal_rank="allow", out_of_turn=["complete"])
        game = Game.from_hands(["7 7 3", "4 5", hand], rules, turn=0)
        game.play("7 7")
        assert game.phase == phase
        if in_room:
            in_rooms[game] = Seating.of(["human"] * 3, None, 3)
        table = Table(game, seats=["human"] * 3)
        return [getattr(table, name) for name in ("turn", "phase", "moment", "last_moment")]

    assert after_a_pair("7 7 9", "interrupt") == after_a_pair("8 8 9", "play")


def test_the_page_is_never_sent_the_seed():
    table = Table(seed=918273645)
    assert "918273645" not in json.dumps(table.get_state(), default=str) + repr(table)
    table.set_state({"seed": 1, "viewer": 2, "reveal": True})
    assert (table.seed, open_seats(table)) == (918273645, [0])


@pytest.mark.parametrize("make", [watching, lambda: Table(Lesson.load("first-trick"))])
@pytest.mark.parametrize(("name", "value"), [("seed", 1), ("rules", "scum"), ("viewer", 1)])
def test_a_room_and_a_lesson_keep_their_cards(make, name, value):
    table = make()
    state = table.state
    with pytest.raises(PresidentError):
        setattr(table, name, value)
    assert (table.seed, table.state) == (None, state)


def test_a_slider_never_moves_a_rooms_game():
    table = watching()
    for _ in range(5):
        table.game.step(bots.lowest)
    table.moment = 2
    assert (table.moment, table.last_moment, len(table.game.history)) == (2, 5, 5)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("seed", -1),
        ("seed", "7"),
        ("rules", "nope"),
        ("moment", -1),
        ("moment", 0.5),
        ("viewer", 4),
    ],
)
def test_a_bad_value_is_refused_by_name(name, value):
    table = Table(seed=1)
    state = table.state
    with pytest.raises(PresidentError, match=f"{name}|{value}"):
        setattr(table, name, value)
    assert table.state == state


@pytest.mark.parametrize("name", READ_ONLY)
def test_a_read_only_trait_says_so(name):
    with pytest.raises(TraitError, match=f"{name} is read-only"):
        setattr(Table(seed=1), name, 0)
    with pytest.raises(TraitError, match=f"{name} is read-only"):
        Table(**{name: 0})


@pytest.mark.parametrize(
    ("name", "advice"),
    [("sead", "'seed'"), ("names", "game.names"), ("hint", "traits are"), ("stats", "no setter")],
)
def test_no_other_attribute_is_taken_in_silence(name, advice):
    with pytest.raises(AttributeError, match=advice):
        setattr(Table(seed=1), name, 0)


def test_the_usual_arguments_of_a_widget_work():
    layout = Layout(width="400px")
    table = Table(layout=layout, tooltip="Cards")
    assert (table.layout, table.tooltip) == (layout, "Cards")
    table.close()
    assert layout.comm
    assert Table(layout={"height": "400px"}).layout.height == "400px"
    with pytest.raises(TypeError, match=r"no argument 'layuot'.*'layout'"):
        Table(layuot=layout)


def test_the_cards_played_show_when_asked_for_and_are_an_aid():
    table, box = Table(small_game(), seats="lowest"), Checkbox()
    link((table, "show_played"), (box, "value"))
    page = Page.of(table)
    page.play("3")
    assert "played" not in table.state
    box.value = True
    assert table.state["played"] == ["3C", "5C", "7C", "9C"]
    page.finish_match()
    assert not page.do("history")["matches"][0]["unaided"]
