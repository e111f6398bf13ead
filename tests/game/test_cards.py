"""Cards, ranks and moves, and the text that stands for them."""

import itertools
import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from president_widget import Card, Game, Move, NotationError, PresidentError, Rank
from president_widget.cards import JOKER, RANKS, STANDARD_DECK
from tests.game.support import play, state


def test_every_card_is_its_text_and_exists_once():
    deck = [*STANDARD_DECK, JOKER]
    assert len(set(deck)) == 53
    for card in deck:
        assert Card(str(card).lower()) is card is pickle.loads(pickle.dumps(card))
        assert card == card.rank + card.suit
    assert [str(Card(text)) for text in ["7♥", " ts ", "joker"]] == ["7H", "10S", "JK"]


def test_ranks_sort_by_the_games_order_against_text_too():
    assert " ".join(sorted(set(RANKS))) == "3 4 5 6 7 8 9 10 J Q K A 2 JK"
    for (i, low), (j, high) in itertools.product(enumerate(RANKS), repeat=2):
        for a, b in [(low, high), (str(low), high), (low, str(high))]:
            assert (a < b, a <= b, a == b, a >= b, a > b) == (i < j, i <= j, i == j, i >= j, i > j)
    assert {"2": "found"}[Card("2H").rank] == "found"


def test_cards_and_moves_cannot_be_changed():
    for thing in (Card("7H"), Move("7H")):
        with pytest.raises(AttributeError):
            thing.rank = Rank("2")


@pytest.mark.parametrize(
    ("kind", "text", "message"),
    [(Rank, "1", "not a rank"), (Card, "7", "needs a suit"), (Card, "7H 7S", "not a card")],
)
def test_a_bad_name_says_what_is_wrong(kind, text, message):
    with pytest.raises(NotationError, match=message):
        kind(text)


@pytest.mark.parametrize(
    "move",
    [
        *[
            "10H 10S",
            "10s 10h",
            "TH,TS",
            "t♥, t♠",
            "10♡;10♤",
            "10 10",
            "10 10H",
            "\t10H\r\n10S\r\n",
        ],
        *["10♥\ufe0f 10♠\ufe0f", "\ufeff10H\u00a010S\u200b", " 10H ,, 10S, ", "１０Ｈ，１０Ｓ"],
        ["10H", "10S"],
        (Card("10S"), Card("10H")),
        {"10H", "10S"},
        [10, 10],
        Move("10H 10S"),
    ],
    ids=lambda move: ascii(sorted(move) if isinstance(move, set) else move),
)
def test_a_move_is_read_however_it_is_written(move):
    game = play("3C 10H 10S|4|5")
    assert move in game.legal_moves
    game.play(move)
    assert str(game.history[0].move) == "10H 10S"


@pytest.mark.parametrize("move", ["pass", " PASS\r\n", "\ufeffPass", Move(), Move("pass")])
def test_a_pass_is_read_however_it_is_written(move):
    game = play("K|4|5", pile="9")
    game.play(move)
    made = game.history[0].move
    assert (str(made), made.is_pass, made.cards, made.rank) == ("pass", True, (), None)


def test_the_suits_that_are_named_are_the_ones_played():
    assert str(play("7C 7D 7H 7S|4|5", "7S 7D").hands[0]) == "7C 7H"
    assert str(play("7C 7D 7H 7S|4|5", "7 7C").hands[0]) == "7H 7S"


def test_an_endless_supply_of_cards_is_refused():
    with pytest.raises(NotationError, match="too long"):
        play("3|4|5").play(itertools.repeat("3"))


pieces = st.sampled_from([*RANKS, *"cDhS♥♠t ,;\n\ufe0f|", "pass", "joker", " ", " "])
card_text = st.lists(pieces, max_size=8).map("".join) | st.text(st.characters(), max_size=8)
single = card_text | st.none() | st.integers() | st.floats() | st.binary()
anything = single | st.lists(single | st.lists(single, max_size=2), max_size=4)


@pytest.mark.slow
@settings(max_examples=500)
@given(card_text | anything)
def test_any_input_is_played_or_refused_with_nothing_changed(move):
    game = play("3 3 7H 7S 10 K JK|4|5", jokers=1)
    before, reason = state(game), game.why_not(move)
    try:
        game.play(move)
    except PresidentError as refusal:
        assert (str(refusal), state(game)) == (reason, before)
    else:
        assert (reason, len(game.history)) == (None, 1)


seat = st.none() | st.integers(-1, 4)
hand = st.lists(st.sampled_from(RANKS), max_size=4).map(" ".join)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.lists(hand, min_size=3, max_size=4) | st.lists(anything, max_size=4),
    st.fixed_dictionaries(
        {},
        optional={
            "turn": seat | anything,
            "pile": hand | anything,
            "pile_by": seat,
            "previous": st.permutations(range(4)) | anything,
        },
    ),
)
def test_any_position_is_refused_or_can_be_played_out(hands, position):
    try:
        game = Game.from_hands(hands, **position)
    except PresidentError:
        return
    game.play_out(lambda view: view.legal_moves[0])
    assert sorted(game.places) == list(range(1, len(hands) + 1))
