"""The course of a round under the plain rules and its own settings."""

from itertools import permutations, product

import pytest

from president_widget import Game, Rules, bots
from tests.game.support import hands, legal, play, ranks, seats_of

ORDER = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2", "JK"]


def test_a_leader_may_play_any_part_of_any_group_but_may_not_pass():
    game = play("5 5 5 Q 2 2|4|6|7")
    assert legal(game) == ["5", "5 5", "5 5 5", "Q", "2", "2 2"]
    for move in ["pass", "5 Q", "Q Q", "5 5 5 5", "5 5 2 2"]:
        assert move not in game.legal_moves


@pytest.mark.parametrize("size", [1, 2])
def test_every_rank_beats_exactly_the_ranks_below_it(size):
    for mine, theirs in product(ORDER, repeat=2):
        move = " ".join([mine] * size)
        game = play(f"{move}|3|4", pile=" ".join([theirs] * size), decks=2, jokers=4)
        assert legal(game) == [move] * (ORDER.index(mine) > ORDER.index(theirs)) + ["pass"]


@pytest.mark.parametrize(("pile", "held"), list(product([1, 2, 3, 4], repeat=2)))
def test_an_answer_has_the_size_of_the_pile_and_may_split_a_group(pile, held):
    game = play(f"{'J ' * held}|3|4", pile="8 " * pile)
    assert legal(game) == [" ".join("J" * pile)] * (held >= pile) + ["pass"]


def test_suits_never_matter():
    for mine, theirs in permutations("CDHS", 2):
        assert legal(play(f"8{mine} 9{mine}|3|4", pile=f"8{theirs}")) == ["9", "pass"]


@pytest.mark.parametrize("players", range(3, 9))
def test_the_pile_clears_when_every_other_seat_has_passed(players):
    for leader in range(players):
        game = play("|".join(f"{rank} {rank}" for rank in ORDER[:players]), turn=leader)
        game.play(ORDER[leader])
        for step in range(1, players):
            assert (game.turn, game.pile_by) == ((leader + step) % players, leader)
            game.play("pass")
        assert (game.turn, game.pile, game.pile_by) == (leader, (), None)


def test_a_seat_that_passed_answers_the_next_play():
    game = play("4 5|J A|6 7|8 9", "4/pass/6/pass/pass")
    assert (game.turn, legal(game)) == (1, ["J", "A", "pass"])


def test_every_seat_that_holds_cards_may_beat_a_last_card():
    game = play("10|4 5|6 7|8 A", "10/pass/pass")
    assert (game.turn, ranks(game.pile), game.places) == (3, "10", (1, None, None, None))
    game.play("A")
    assert (game.turn, game.pile_by) == (1, 3)


@pytest.mark.parametrize("out", range(4))
def test_the_lead_of_a_seat_that_went_out_goes_to_the_next_that_holds_cards(out):
    game = play("Q|" + "|" * out + "4 5|6 7", "Q/pass/pass")
    assert (game.turn, game.pile) == (out + 1, ())
    assert game.places == (out + 1, *range(1, out + 1), None, None)


@pytest.mark.parametrize("move", ["2", "2 2 2 2", "JK"])
def test_nothing_clears_the_pile_at_once_in_classic(move):
    game = play(f"3 {move}|4|5", move, jokers=1)
    assert (game.turn, ranks(game.pile), legal(game)) == (1, move, ["pass"])


@pytest.mark.parametrize(
    ("titles", "points"),
    [
        ("ACE", (9, 0, -7)),
        ("ABDE", (9, 4, -3, -7)),
        ("ABCDE", (9, 4, 0, -3, -7)),
        ("ABCCDE", (9, 4, 0, 0, -3, -7)),
        ("ABCCCDE", (9, 4, 0, 0, 0, -3, -7)),
        ("ABCCCCDE", (9, 4, 0, 0, 0, 0, -3, -7)),
    ],
)
def test_titles_and_points_for_each_number_of_seats(titles, points):
    cards = ORDER[: len(titles)]
    game = play(
        "|".join(cards), "/".join(cards[:-1]), titles=list("ABCDE"), points=(9, 4, 0, -3, -7)
    )
    assert (game.titles, game.scores) == (tuple(titles), points)
    assert game.standings == ((tuple(range(1, len(cards) + 1)), tuple(titles), points),)


def test_the_round_ends_as_soon_as_one_seat_is_left():
    game = play("4|6|8 K A", "4/6")
    assert (game.phase, game.turn, game.places, legal(game)) == ("round_over", None, (1, 2, 3), [])
    assert hands(game) == "||8 K A"


class TestJokers:
    def test_they_play_alone_or_together(self):
        assert legal(play("2 JK JK|3|4", jokers=2)) == ["2", "JK", "JK JK"]

    @pytest.mark.parametrize("pile", ["JK", "Q Q", "Q Q Q"])
    def test_one_neither_beats_another_nor_fills_a_set(self, pile):
        assert legal(play("2 JK|3|4", pile=pile, jokers=2)) == ["pass"]

    def test_wild_ones_join_one_other_rank(self):
        game = play("6 6 JK JK|3|4", jokers=2, wild_jokers=True)
        assert legal(game) == [
            *["6", "6 6", "6 JK", "6 6 JK", "6 JK JK", "6 6 JK JK"],
            *["JK", "JK JK"],
        ]
        assert "5 6 JK" not in play("5 6 JK|3|4", jokers=2, wild_jokers=True).legal_moves

    def test_a_wild_one_is_worth_no_more_than_its_companion(self):
        game = play("8 A A JK|2 2|4", pile="J J", jokers=2, wild_jokers=True)
        assert legal(game) == ["A A", "A JK", "pass"]
        game.play("A JK")
        assert (game.history[0].move.rank, legal(game)) == ("A", ["2 2", "pass"])


class TestPassing:
    HANDS = "4 5 2|J A|6 7|8 9"

    @pytest.mark.parametrize(
        ("passing", "moves", "turn", "pile"),
        [
            ("free", "4/pass/6/8/2", 1, "2"),
            ("final", "4/pass/6/8/2", 2, "2"),
            ("final", "4/pass/6/pass/pass", 2, ""),
            ("one_lap", "4/pass/6/8", 3, ""),
            ("one_lap", "4/J/pass/pass", 1, ""),
        ],
    )
    def test_who_gets_another_turn(self, passing, moves, turn, pile):
        game = play(self.HANDS, moves, passing=passing)
        assert (game.turn, ranks(game.pile)) == (turn, pile)

    @pytest.mark.parametrize("passing", ["final", "one_lap"])
    def test_everyone_is_back_in_once_the_pile_clears(self, passing):
        game = play(self.HANDS, "4/pass/pass/pass/5", passing=passing)
        assert game.view(0).queue == (1, 2, 3)

    @pytest.mark.parametrize(
        ("passing", "queue"), [("free", (0, 1, 2)), ("final", (0, 1, 2)), ("one_lap", ())]
    )
    def test_a_skip_is_no_pass_but_uses_up_a_lap(self, passing, queue):
        game = play("5 A|5 K|6 7|8 9", "5/5/8", passing=passing, equal_rank="skip")
        assert seats_of(game, "skip") == [2]
        assert (game.view(0).queue if game.pile else ()) == queue

    @pytest.mark.parametrize(
        ("passing", "queue"), [("free", (0, 1, 2)), ("final", (0, 1)), ("one_lap", (0,))]
    )
    def test_in_a_written_position_the_seats_before_the_turn_have_passed(self, passing, queue):
        game = play(self.HANDS, "8", turn=3, pile="3", pile_by=1, passing=passing)
        assert game.view(0).queue == queue


class TestTheExchange:
    def test_the_best_cards_go_up_by_themselves(self):
        game = play("4 5 10|6 7 8|9 A 2|6 Q 2 JK", previous=[0, 1, 2, 3], jokers=1)
        assert (game.phase, game.turn) == ("exchange", 0)
        assert hands(game) == "4 5 10 2 JK|6 7 8 2|9 A|6 Q"
        for move in ["4", "pass", "4 5 10", "4 4"]:
            assert move not in game.legal_moves

    def test_there_is_one_gift_for_each_choice_of_ranks(self):
        game = play("4 4|6|7 7 K A", previous=[0, 1, 2])
        assert legal(game) == ["4 4", "4 K", "4 A", "K A"]
        assert {move.rank for move in game.legal_moves} == {None}

    def test_cards_just_received_may_go_back(self):
        game = play("4 5|6 7|8 9|J K A", "K A/9", previous=[0, 1, 2, 3])
        assert hands(game) == "4 5|6 7|8 9|J K A"

    @pytest.mark.parametrize(("preset", "leads"), [("classic", 0), ("scum", -1)])
    def test_first_then_second_give_back_and_the_preset_says_who_leads(self, preset, leads):
        for previous in permutations(range(4)):
            game = play("3 4 5|6 7 8|9 10 J|Q K A", previous=previous, preset=preset)
            game.step(bots.lowest)
            game.step(bots.lowest)
            assert [decision.seat for decision in game.history] == list(previous[:2])
            assert (game.phase, game.turn) == ("play", previous[leads])
            assert [len(hand) for hand in game.hands] == [3] * 4

    @pytest.mark.parametrize("players", [3, 4, 8])
    def test_every_size_of_exchange(self, players):
        for sizes in product(range(5), repeat=2):
            dealt = Game(Rules(players=players), seed=1).hands
            game = Game.from_hands(dealt, Rules(exchange=sizes), previous=range(players))
            trades = [(players - 1, 0, sizes[0]), (players - 2, 1, sizes[1] * (players > 3))]
            expected = [(low, high, dealt[low][-n:]) for low, high, n in trades if n]
            assert [(e.seat, e.to, e.cards) for e in game.events[1:]] == expected
            assert game.phase == ("exchange" if expected else "play")

    def test_a_short_hand_gives_what_it_has(self):
        game = play("4 5|6|A", previous=[0, 1, 2])
        assert legal(game) == ["4", "5", "A"]
        game.play("4")
        assert hands(game) == "5 A|6|4"

    def test_last_rounds_titles_come_without_points(self):
        game = play("3 4|5 6|7 8|9 10", previous=[2, 0, 3, 1], preset="scum")
        assert game.titles == ("Vice President", "Scum", "President", "Peasant")
        assert (game.scores, game.standings) == ((0, 0, 0, 0), ())


def lines(game, depth):
    """How many sequences of `depth` decisions there are. A finished round counts as one."""
    if depth == 0 or game.turn is None:
        return 1
    total = 0
    for move in game.legal_moves:
        branch = game.copy()
        branch.play(move)
        total += lines(branch, depth - 1)
    return total


def test_move_counts_that_can_be_worked_out_on_paper():
    # The 3 is out at once. Then: 4; pass and 5; or two passes, and the 4 leads.
    assert lines(play("3|4|5"), 99) == 3
    # One lead for each card; only the four singles have an answer besides the pass.
    game = play("3 4 4 5 5 5 6 6 6 6|A|2")
    assert [lines(game, depth) for depth in (1, 2)] == [10, 4 * 2 + 6]
    # Two cards from thirteen ranks, of which only the 2 is held twice or more.
    game = play("3 4 5 6 7 8 9 10 J Q K A|3|2 2", previous=[0, 1, 2])
    assert lines(game, 1) == 13 * 12 // 2 + 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        (Rules(), [13, 55, 228, 784]),
        (Rules.preset("scum"), [13, 69, 371, 1892]),
        (
            Rules(jokers=2, wild_jokers=True, equal_rank="skip", larger_sets=True),
            [13, 183, 764, 6298],
        ),
    ],
)
def test_move_counts_from_a_deal(rules, counts):
    assert [lines(Game(rules, seed=7), depth) for depth in (1, 2, 3, 4)] == counts
