"""A seed is a promise. If a pinned value here changes, every seed in circulation has broken."""

import pickle
from collections import Counter
from hashlib import sha256

import pytest

from president_widget import Game, Rules, RulesError, bots
from president_widget.core.chance import Stream, draw, match_seed
from tests.game.support import advance

EVERYTHING = Rules(
    players=7,
    decks=2,
    jokers=4,
    wild_jokers=True,
    equal_rank="skip",
    exchange=(4, 3),
    clearing_ranks=("8",),
    bombs=True,
    larger_sets=True,
    complete_set=True,
    revolution=True,
    forbidden_finish=("2",),
    president_falls=True,
    passing="final",
)


def digest(things):
    return sha256("\n".join(map(str, things)).encode()).hexdigest()[:12]


def test_the_generator_is_splitmix64():
    assert [draw(0, n) for n in range(3)] == [
        0xE220A8397B1DCDAF,
        0x6E789E6AA1B965F4,
        0x06C45D188009454F,
    ]


def test_the_deal_of_seed_7():
    game = Game(seed=7)
    assert [str(hand) for hand in game.hands] == [
        "3D 4C 5C 5S 6D 6S 8C 8H 9C 9H QS KD AS",
        "4D 4H 5D 7S 8D 9D 10D 10H JC JD KC KS 2S",
        "3H 5H 6C 7H 9S 10S QC QD QH AD 2C 2D 2H",
        "3C 3S 4S 6H 7C 7D 8S 10C JH JS KH AC AH",
    ]
    assert game.turn == 3


@pytest.mark.parametrize(
    ("rules", "seed", "deals", "random", "lowest"),
    [
        (Rules(), 7, "a0968fc45d81", "dff5e4b57d24", "5656f0ffec12"),
        (Rules(players=3, jokers=1), 0, "41706568d905", "1eedff188584", "ec859ee209dc"),
        (
            Rules.preset("scum").replace(players=5, rounds=5),
            12345,
            "8e98fcda97f8",
            "3ad3be6582c6",
            "252398480046",
        ),
        (EVERYTHING, 2**64 - 1, "ac5db76aac82", "86db6e82251b", "c92aaa9dfb33"),
    ],
)
def test_whole_matches_of_random_and_lowest(rules, seed, deals, random, lowest):
    for bot, moves in [(bots.random, random), (bots.lowest, lowest)]:
        game = advance(Game(rules, seed), 5000, bot)
        assert game.phase == "match_over"
        assert digest(hand for deal in game.deals for hand in deal) == deals
        assert digest(f"{d.seat} {d.move}" for d in game.history) == moves


def test_the_seeds_of_an_experiment():
    assert [match_seed(1, index) for index in range(2)] == [
        12017601128915079454,
        7876820519921869660,
    ]


def test_a_deal_depends_only_on_the_seed_the_round_the_deck_and_the_seats():
    plain = Rules(players=7, decks=2, jokers=4, first_lead="AS")
    one, other = (advance(Game(rules, 3), 5000) for rules in (plain, EVERYTHING))
    assert one.deals == other.deals
    assert len(set(one.deals)) == 5


def test_no_seat_is_favoured():
    games = [Game(Rules(players=5), seed) for seed in range(1000)]
    leads = Counter(game.turn for game in games)
    long_hands = Counter(s for game in games for s, hand in enumerate(game.hands) if len(hand) > 10)
    # Four standard deviations either way.
    assert all(150 < leads[seat] < 250 and 338 < long_hands[seat] < 462 for seat in range(5))


@pytest.mark.parametrize("card", ["3C", "AS", "JK"])
@pytest.mark.parametrize("decks", [1, 2])
def test_a_holder_of_the_first_lead_opens_with_any_cards(card, decks):
    for seed in range(20):
        game = Game(Rules(first_lead=card, decks=decks, jokers=2), seed)
        assert card in game.hands[game.turn]
        assert all(held in game.legal_moves for held in game.hands[game.turn])


def test_a_fresh_seed_can_be_read_and_used_again():
    game = Game()
    assert Game(seed=game.seed).hands == game.hands
    assert len({Game().seed for _ in range(5)}) > 1


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5, "7", True])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(RulesError, match="seed must be a whole number"):
        Game(seed=seed)


def test_a_views_chance_is_fixed_by_the_moment():
    game = Game(seed=7)
    first = game.view(3).rng.random()
    game.step(bots.lowest)
    assert game.view(0).rng.random() != first
    game.undo()
    assert game.view(3).rng.random() == first


def test_a_stream_serves_all_of_random():
    stream, cards = Stream(1), list(range(20))
    stream.shuffle(cards)
    assert sorted(cards) == list(range(20)) != cards
    assert {stream.randint(1, 6) for _ in range(200)} == {1, 2, 3, 4, 5, 6}
    assert [stream.getrandbits(n) >> n for n in (0, 1, 64, 65, 200)] == [0] * 5
    stream.gauss()
    twin = pickle.loads(pickle.dumps(stream))
    assert (twin.gauss(), twin.random()) == (stream.gauss(), stream.random())
