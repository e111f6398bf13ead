"""Several unfinished matches at once."""

from dataclasses import dataclass

import pytest

from president_widget import Give, HouseRule, PresidentError, Rules, Table, When
from president_widget.storage.sqlite import user_database
from tests.table.page import Page
from tests.table.test_autosave import opened


def begun(*args, **kwargs):
    page = opened(*args, **kwargs)
    page.take_turn()
    return page


def dealt_and_begun(**options):
    page = opened()
    page.deal(difficulty="easy", **options)
    page.take_turn()
    return page


def on_offer(field="key", page=None):
    return [match[field] for match in (page or opened()).state["setup"]["unfinished"]]


def key_of(page):
    return page.table.live.autosave.version.key


@pytest.fixture
def three_slots(monkeypatch):
    store = user_database()
    monkeypatch.setattr(store, "capacity", store.capacity._replace(unfinished=3))


def test_each_of_several_matches_opens_where_it_stood():
    seven_gives = Rules(extra=[When("7", then=Give(1))])
    pages = [begun(each, seed=1, seats="lowest") for each in ("scum", seven_gives, "tien-len")]
    pages[0].finish_round()
    pages[0].do("next_round")
    assert on_offer() == [key_of(pages[n]) for n in (0, 2, 1)]
    for page in pages:
        again = opened()
        again.do("resume", key=key_of(page))
        assert (again.game.history, again.game.rules) == (page.game.history, page.game.rules)
    assert len(on_offer()) == 3


def test_a_discarded_match_leaves_nothing_and_spares_the_others():
    kept, gone = begun(seed=1), begun(seed=2)
    page = opened()
    page.do("discard", key=key_of(gone))
    assert on_offer(page=page) == [key_of(kept)]
    assert "discarded" in page.send("resume", key=key_of(gone))["reason"]
    assert not any(key_of(gone) in key for key in user_database().transact(dict, writes=False))


def test_deals_without_a_move_do_not_pile_up():
    first = dealt_and_begun()
    for _ in range(3):
        last = opened()
        last.deal()
    assert on_offer() == [key_of(last), key_of(first)]


def test_with_no_slot_free_a_deal_replaces_the_match_that_the_screen_names(three_slots):
    keys = [key_of(dealt_and_begun()) for _ in range(3)]
    assert on_offer("next_to_go") == [False, False, True]
    assert [key_of(dealt_and_begun()), keys[2], keys[1]] == on_offer()


def test_a_cell_that_is_run_again_and_again_is_saved_and_pushes_out_nobodys_match(three_slots):
    dealt = [key_of(dealt_and_begun()) for _ in range(3)]
    from_cell = [key_of(begun(seed=7, seats="lowest")) for _ in range(4)]
    assert on_offer() == [*dealt, *from_cell[1:]][::-1]


def timid(view):
    return view.legal_moves[0]


@dataclass(frozen=True)
class Quiet(HouseRule):
    rank: str = "7"


def test_a_match_with_own_code_says_what_it_needs_and_opens_once_it_has_it():
    page = begun(Rules(extra=[Quiet("8")]), seed=1, seats=["human", timid, "easy", timid])
    table = Table()
    later = Page.of(table)
    call = 'In a cell, run table.supply(timid, Quiet(rank="8")).'
    assert on_offer("needs", later)[0].endswith(call) and "resume" not in later.state["can"]
    assert later.send("resume", key=key_of(page))["reason"].endswith(call)
    table.supply(timid, Quiet("7"))
    assert "timid" not in on_offer("needs", later)[0]
    table.supply(Quiet("8"))
    later.do("resume")
    assert table.seats == ("human", timid, "easy", timid)
    assert (table.game.history, table.game.rules) == (page.game.history, page.game.rules)


def test_the_table_that_had_the_code_needs_nothing_supplied():
    page = begun(seed=1, seats=timid)
    key, moves = key_of(page), page.game.history
    page.do("new_match")
    page.deal(difficulty="easy")
    page.do("new_match")
    page.do("resume", key=key)
    assert page.game.history == moves


@pytest.mark.parametrize("wrong", ["timid", 3, Quiet])
def test_only_bots_and_rule_objects_can_be_supplied(wrong):
    with pytest.raises(PresidentError, match=r"HouseRule|Quiet\(\)"):
        Table().supply(wrong)
