import gc
import weakref
from threading import Thread
from xml.etree import ElementTree

import numpy as np
import pytest
import traitlets
from ipywidgets import FloatSlider

from president_widget import Game, PresidentError, Rules, Table, bots
from tests.table.page import Page


def small_game():
    return Game.from_hands(["3 4 A", "5 6", "7 8", "9 10"], Rules(rounds=1), turn=0)


def test_the_arguments_choose_the_first_screen():
    assert Table().state["setup"]
    for table in (Table("scum"), Table(Rules()), Table(Game()), Table(seed=7)):
        assert table.state["setup"] is None
    table = Table("scum", seats=["Human", "hard", bots.easy, "lowest", "random"], seed=7)
    assert table.seats == ("human", "hard", "easy", "lowest", "random")
    assert table.game.deals == Game(Rules.preset("scum").replace(players=5), 7).deals


def test_a_move_in_a_cell_shows_at_once_with_the_replies():
    game = small_game()
    table, seen = Table(game, seats="lowest"), []
    table.observe(lambda change: seen.append(change.new["at"]), "state")
    game.play("3")
    assert table.game is game and seen == [4]


def test_bots_wait_for_steps_until_autoplay_is_back():
    table = Table(small_game(), seats="lowest")
    table.autoplay = False
    assert table.step() is None
    table.game.play("3")
    assert str(table.step()) == "5C"
    assert table.game.turn == 2
    table.autoplay = True
    assert table.game.turn == 0
    table.undo()
    assert table.game.history == ()


def test_traits_and_the_page_stay_in_step():
    table = Table(small_game())
    table.reveal, table.pace = True, 0.3
    assert (table.state["seats"][1]["hand"], table.state["pace"]) == (["5C", "6C"], 0.3)
    page = Page.of(table)
    page.do("set", name="reveal", value=False)
    page.do("new_match")
    page.deal(players=6, difficulty="easy", auto_pass=False)
    assert (table.reveal, table.auto_pass, table.game.rules.players) == (False, False, 6)
    assert table.seats == ("human", *["easy"] * 5)


def test_another_game_replaces_the_old_one():
    old = small_game()
    table = Table(old, seats="lowest")
    table.game = Game(Rules(players=3), seed=1)
    state = table.state
    old.play("3")
    assert (old.turn, table.state) == (1, state)
    assert table.seats == ("human", "lowest", "lowest")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("seats", ["human"] * 3), ("seats", "nobody"), ("game", "scum"), ("pace", -1)],
        *[("reveal", 5), ("game", None), ("autoplay", None), ("pace", None)],
    ],
)
def test_a_refused_assignment_changes_nothing(name, value):
    table = Table(seed=1)
    before = getattr(table, name), table.state
    with pytest.raises(PresidentError):
        setattr(table, name, value)
    assert (getattr(table, name), table.state) == before


def test_a_cells_assignment_is_not_lost_while_a_click_is_published():
    table = Table(small_game())
    cell = Thread(target=setattr, args=(table, "pace", 0.3))

    def run_the_cell(change):
        if not cell.ident:
            cell.start()
            cell.join(0.2)

    table.observe(run_the_cell, "state")
    Page.of(table).play("3")
    cell.join()
    assert (table.pace, table.state["pace"]) == (0.3, 0.3)


def test_a_trait_can_be_linked_and_observed():
    table, slider, seen = Table(seed=1), FloatSlider(), []
    traitlets.link((table, "pace"), (slider, "value"))
    table.observe(lambda change: seen.append((change.old, change.new, table.state["pace"])), "pace")
    slider.value = 2
    Page.of(table).do("set", name="pace", value=1)
    assert (slider.value, seen) == (1, [(0.8, 2, 2), (2, 1, 1)])


def test_rules_may_be_given_by_name():
    assert Table(rules=Rules(jokers=2)).game.rules == Rules(jokers=2)
    assert Table(rules="scum").game.rules == Rules.preset("scum")
    with pytest.raises(PresidentError, match="not both"):
        Table(Game(), rules="scum")


@pytest.mark.parametrize("seats", [{"human", "easy"}, {"human", "easy", "hard", "lowest"}])
def test_a_set_of_seats_is_refused_since_it_has_no_order(seats):
    with pytest.raises(PresidentError, match="seats must be a bot, or a list"):
        Table(seats=seats)


def test_only_the_snapshot_is_synced_and_it_is_read_only():
    table = Table(seed=1)
    assert {key for key in table.get_state() if key[0] != "_"} == {
        "state",
        *("layout", "tabbable", "tooltip"),
    }
    with pytest.raises(traitlets.TraitError):
        table.state = {}
    table.set_state({"state": {}})
    assert table.state["heading"]


def test_a_closed_table_says_so(capsys):
    table = Table(seed=1)
    table.close()
    table._ipython_display_()
    assert "closed" in capsys.readouterr().out


def test_numpy_values_do_for_plain_ones():
    game = Game.from_hands(["7 8", "9", "J"], turn=0)
    table = Table(game, pace=np.float32(0.5), autoplay=np.False_)
    game.play(np.int64(7))
    assert (table.state["pace"], table.state["at"]) == (0.5, 1)
    assert Table(seats=np.array(["human", "easy", "easy"])).game.rules.players == 3


def test_a_message_gets_its_reply_after_the_snapshot(monkeypatch):
    table, sent = Table(small_game()), []
    monkeypatch.setattr(table, "_send", lambda message, buffers=None: sent.append(message))
    intent = {"id": "x", "revision": table.state["revision"], "type": "play", "cards": ["3"]}
    table._handle_custom_msg(intent, [])
    assert [message["method"] for message in sent] == ["update", "custom"]
    assert sent[1]["content"] == {"id": "x", "status": "ok"}


@pytest.mark.parametrize("name", ["state", "game"])
def test_a_failing_observer_shows_on_the_table(name, monkeypatch):
    table, sent = Table(), []
    monkeypatch.setattr(table, "_send", lambda message, buffers=None: sent.append(message))
    table.observe(lambda change: 1 / 0, name)
    Page.of(table).deal()
    assert "ZeroDivisionError" in sent[-1]["state"]["state"]["error"]
    assert table.game is Page.of(table).game


def test_an_observer_may_play():
    table = Table(small_game(), seats="lowest")
    table.observe(lambda _: table.game.turn == 0 and table.game.step(bots.lowest), "state")
    table.game.play("3")
    assert (table.state["phase"], table.state["error"]) == ("match_over", None)


def test_a_step_in_a_cell_raises_the_bots_error_too():
    table = Table(seats=[lambda view: 1 / 0] * 4, seed=1, autoplay=False)
    with pytest.raises(ZeroDivisionError):
        table.step()
    assert "ZeroDivisionError" in table.state["error"]


def test_a_hint_is_legal_and_blind_to_the_other_hands():
    hands = [["3 3 9 2", "5 6", "K A", "7 7"], ["3 3 9 2", "K 7", "5 7", "6 A"]]
    hints = [Table(Game.from_hands(deal, turn=0)).hint() for deal in hands]
    assert hints[0] == hints[1] and hints[0].reason in str(hints[0])
    assert hints[0].move in Game.from_hands(hands[0], turn=0).legal_moves


def test_a_saved_notebook_gets_a_picture_with_names_as_text_and_no_hidden_card():
    def picture(*others):
        game = Game.from_hands(["3 4", *others], turn=0)
        return Table(game, names=["<b>&", "x", "y"])._repr_mimebundle_()[0]["image/svg+xml"]

    assert "<b>&" in "".join(ElementTree.fromstring(picture("5 6", "7")).itertext())
    assert picture("5 6", "7") == picture("K A", "2")


def test_statistics_reach_a_new_table():
    Page.of(Table(small_game())).finish_round()
    assert Table().stats.rounds_played == 1


def test_closed_tables_leave_nothing_behind():
    game = Game(seed=1)
    tables = [Table(game) for _ in range(20)]
    references = [weakref.ref(part) for table in tables for part in (table, table.layout)]
    while tables:
        tables.pop().close()
    gc.collect()
    assert [reference() for reference in references] == [None] * 40
