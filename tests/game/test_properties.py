"""What holds under every combination of the rules."""

import copy
import pickle
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.endurance import play_checked_match, play_checked_round
from president_widget import Game, IllegalMove, Rules, RulesError, bots
from president_widget.game import round as course
from president_widget.game.game import match_of
from president_widget.rules.rules import whole_deck
from tests.game.support import advance, any_game, any_rules, any_seed, state

some = settings(max_examples=30)


@pytest.mark.slow
@some
@given(any_rules, any_seed)
def test_cards_are_conserved_and_every_round_ends(rules, seed):
    game = play_checked_match(rules.replace(rounds=2), seed)
    assert game.phase == "match_over"
    for deal in game.deals:
        dealt = rules.players * rules.hand_size if rules.hand_size else len(whole_deck(rules))
        assert sum(map(len, deal)) == dealt
        assert max(map(len, deal)) - min(map(len, deal)) <= 1
    assert game.scores == tuple(map(sum, zip(*(s.points for s in game.standings), strict=True)))


def test_the_invariants_catch_an_engine_that_loses_cards(monkeypatch):
    monkeypatch.setattr(course, "without", lambda cards, gone: cards[len(gone) + 1 :])
    with pytest.raises(AssertionError, match="a hand changed by itself"):
        play_checked_round(Game(seed=1))


@pytest.mark.slow
@some
@given(any_game(), st.data())
def test_legal_moves_why_not_and_play_agree(game, data):
    hand = game.hands[game.turn] if game.turn is not None else ()
    tries = [*map(str, game.legal_moves[:30]), "pass"]
    for start in range(len(hand)):
        cards = hand[start : start + data.draw(st.integers(1, 5))]
        tries += [cards, " ".join(card.rank for card in cards), [hand[start], hand[-1]]]
    for move in tries:
        branch = game.copy()
        try:
            branch.play(move)
        except IllegalMove as refusal:
            assert (move in game.legal_moves, game.why_not(move)) == (False, str(refusal))
            assert match_of(branch) is match_of(game)
        else:
            assert (move in game.legal_moves, game.why_not(move)) == (True, None)
    assert all(game.why_not(str(move)) is None for move in game.legal_moves[:30])


@pytest.mark.slow
@some
@given(any_game(), st.integers(1, 30))
def test_undo_and_at_restore_everything(game, steps):
    if game.phase == "round_over":
        game.next_round()
    before, made = state(game), len(game.history)
    advance(game, steps)
    assert state(game.at(made)) == before
    while len(game.history) > made:
        game.undo()
    assert state(game) == before


@pytest.mark.slow
@some
@given(any_game(), st.integers(1, 60))
def test_a_branch_repeats_the_line_when_the_same_bots_play_it(game, steps):
    made = len(game.history)
    advance(game, steps)
    assert advance(game.at(made), steps).history == game.history


@pytest.mark.slow
@some
@given(game=any_game(), later=any_rules, steps=st.integers(0, 150))
def test_a_saved_match_loads_as_it_was(tmp_path_factory, game, later, steps):
    with suppress(RulesError):  # They may not suit this number of players.
        game.change_rules(**{**vars(later), "players": game.rules.players})
    advance(game, steps)
    path = tmp_path_factory.getbasetemp() / "match.json"
    game.save(path)
    loaded = Game.load(path)
    assert state(loaded) == state(game)
    assert list(map(str, loaded.events)) == list(map(str, game.events))
    assert advance(loaded, 20).events == advance(game, 20).events


@pytest.mark.slow
@some
@given(any_game())
def test_copies_and_pickles_are_whole_and_independent(game):
    before = state(game)
    game.subscribe(lambda _: pytest.fail("A copy took the subscribers along."))
    twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    for twin in twins:
        assert state(twin) == before
        assert list(map(str, twin.events)) == list(map(str, game.events))
        assert all(move in twin.legal_moves for move in game.legal_moves[:3])
    assert len({advance(twin, 20).events for twin in twins}) == 1
    assert state(game) == before


@pytest.mark.slow
def test_a_long_match_pickles():
    game = Game(Rules(players=3, rounds=None), seed=1)
    for _ in range(300):
        game.play_out(bots.lowest)
        game.next_round()
    assert pickle.loads(pickle.dumps(game)).scores == game.scores
