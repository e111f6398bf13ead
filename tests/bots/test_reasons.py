"""Every kind of sentence has a check against the real hands and what the engine goes on to do."""

import re
from collections import Counter
from random import Random

import pytest

from benchmarks.endurance import random_rules
from president_widget import (
    Clear,
    Demote,
    Game,
    HouseRule,
    IllegalMove,
    Move,
    NotationError,
    PresidentError,
    Revolution,
    Rules,
    Skip,
    bots,
    words,
)
from president_widget.bots.packed import strength
from president_widget.bots.roster import BOTS
from president_widget.cards import RANKS

NUMBERS = {words.number(n): n for n in range(1, 13)} | {"a": 1, "an": 1}
SETS = {"card": 1, "pair": 2, "triple": 3} | {f"set of {w}": n for w, n in NUMBERS.items()}
RANK_WORDS = {words.rank_word(rank): rank for rank in RANKS}
FORBIDDEN_2 = Rules(forbidden_finish=["2"])


class Mischief(HouseRule):
    """Breaks what a player would take for granted: who may answer, who leads, who stays in."""

    def allows(self, view, move):
        return move.rank == "4"

    def forbids(self, view, move):
        return "Not now." if not view.pile and len(view.hand) == 2 else None

    def after(self, view, move):
        effects = {"6": Skip(), "7": Clear(), "9": Revolution()}
        if move.rank in effects and view.rng.random() < 0.7:
            yield effects[move.rank]
        if move.rank == "J" and len(view.hand) < 4:
            yield Demote(len(view.hand) - 1)


def cards_in(text):
    """The ranks that words such as "a 4 and two kings" name."""
    named = Counter()
    for part in re.split(", | and ", text):
        *number, rank = part.split()
        named[RANK_WORDS[rank.removesuffix("s")]] = NUMBERS[number[0]] if number else 1
    return named


def ranks(cards):
    return Counter(card.rank for card in cards)


class Case:
    """One move, and what came of it."""

    def __init__(self, game, move):
        self.view, self.move, self.seat = game.view(game.turn), move, game.turn
        self.after = game.copy()
        self.after.play(move)
        self.events = [event.kind for event in self.after.events[len(game.events) :]]
        self.hand, self.cards = ranks(self.view.hand), ranks(move.cards)
        self.rest, self.size = self.hand - self.cards, len(move.cards)
        self.plays = [ranks(play.cards) for play in self.view.legal_moves if play.cards]

    def splits(self, cards):
        return any(count < self.hand[rank] for rank, count in cards.items())

    def splits_group(self, cards, text):
        [(rank, count)] = cards_in(text).items()
        return 0 < cards[rank] < self.hand[rank] == count

    def whole_plays(self):
        return [play for play in self.plays if not self.splits(play)]

    def higher(self):
        """The unseen cards, by rank, that could make a higher set of this size."""
        is_reversed = self.view.reversed != ("revolution" in self.events)
        unseen = ranks(self.view.unseen)
        wild = unseen["JK"] * self.view.rules.wild_jokers
        return {
            rank: count
            for rank, count in unseen.items()
            if strength(rank.order, is_reversed) > strength(self.move.rank.order, is_reversed)
            and count + wild * (rank != "JK") >= self.size
        }

    def cleared(self, forced=True):
        """The game once the pile has cleared, after passes that had to be if `forced`."""
        game = self.after.copy()
        while game.pile and game.turn is not None:
            assert len(game.legal_moves) == 1 or not forced
            game.play("pass")
        return game

    def leads(self, verb):
        return self.cleared().turn == self.seat and (verb == "take") == bool(self.view.pile)

    def goes_out_next(self, text):
        game = self.cleared()
        game.play(game.hands[self.seat])
        own = [e.kind for e in game.events if e.seat == self.seat and e.place]
        return cards_in(text) == self.rest and own[-1] == "out"

    def rival_has(self, number):
        sizes = self.view.hand_sizes
        return NUMBERS[number] in sizes[: self.seat] + sizes[self.seat + 1 :]

    def placed(self, kind, place):
        return self.after.places[self.seat] == int(place) and self.events[1] == kind

    def gives_first_of(self, cards, number):
        return self.cards == Counter(sorted(cards)[: NUMBERS[number or "a"]])


LEAD = r", so you (take|keep) the lead"
HIGHER = "(?:higher|stronger)"
CLAIMS = {
    r"You give away your (?:(\w+) )?lowest cards?": lambda c, n: c.gives_first_of(
        c.hand.elements(), n
    ),
    r"You give away your (?:(\w+) )?lowest unpaired cards?": lambda c, n: c.gives_first_of(
        [rank for rank in c.hand if c.hand[rank] == 1], n
    ),
    r"You give away (.*)": lambda c, text: cards_in(text) == c.cards,
    r"It splits no group": lambda c: not c.splits(c.cards),
    r"It splits your (.*)": lambda c, text: c.splits_group(c.cards, text),
    r"You have no legal play": lambda c: not c.plays,
    r"The seat that played this is out, so you lead if nobody answers it": lambda c: (
        c.view.places[c.view.pile_by] and c.cleared(forced=False).turn == c.seat
    ),
    r"Any play would split a group, such as your (.*)": lambda c, text: (
        not c.whole_plays() and c.splits_group(c.plays[0], text)
    ),
    r"Passing saves (.*), your only play here": lambda c, text: c.plays == [cards_in(text)],
    r"Passing saves (.*), your weakest play here": lambda c, text: c.plays[0] == cards_in(text),
    r"Passing saves (.*), and any weaker play would split a group": lambda c, text: (
        c.whole_plays()[0] == cards_in(text)
    ),
    r"You sit out until the pile clears": lambda c: (
        "clear" in c.events or c.seat in c.after.view(0).sitting_out
    ),
    r"It empties your hand, so you go out in (\d).. place": lambda c, n: c.placed("out", n),
    r"It empties your hand, but this finish sends you to (\d).. place": lambda c, n: c.placed(
        "demote", n
    ),
    r"It leaves you only cards on which you may not go out": lambda c: (
        set(c.rest) <= set(c.view.rules.forbidden_finish)
    ),
    r"It starts a revolution, which reverses the ranks": lambda c: "revolution" in c.events,
    r"It skips the next player": lambda c: "skip" in c.events,
    r"It clears the pile": lambda c: "clear" in c.events,
    r"It clears the pile" + LEAD: lambda c, verb: "clear" in c.events and c.leads(verb),
    r"Nobody gets a turn to answer it" + LEAD: lambda c, v: "clear" in c.events and c.leads(v),
    r"Nobody who may answer it holds enough cards" + LEAD: lambda c, verb: c.leads(verb),
    rf"No {HIGHER} (.*) is left against you" + LEAD: lambda c, kind, verb: (
        SETS[kind] == c.size and not c.higher() and c.leads(verb)
    ),
    rf"No {HIGHER} (.*) is left against you": lambda c, k: SETS[k] == c.size and not c.higher(),
    r"Then you can go out with your (.*)": lambda c, text: c.goes_out_next(text),
    r"A rival is down to (\w+) cards?, too few to answer a (.*)": lambda c, n, kind: (
        c.rival_has(n) and NUMBERS[n] < SETS[kind] == c.size and not c.view.rules.extra
    ),
    r"A rival is down to (one) card, and this is your strongest rank": lambda c, n: (
        c.rival_has(n) and c.move.rank == max(c.hand, key=c.view.strength)
    ),
    r"It spends (.*) to make a (.*)": lambda c, text, kind: (
        cards_in(text) == {"JK": c.cards["JK"]} and SETS[kind] == c.size
    ),
    r"It sheds your (.*), your weakest rank": lambda c, text: (
        cards_in(text) == c.cards
        and all(c.view.strength(rank) > c.view.strength(c.move.rank) for rank in c.rest)
    ),
    r"It is your weakest play that splits no group": lambda c: c.whole_plays()[0] == c.cards,
    r"It sheds your (.*) and splits no group": lambda c, text: (
        cards_in(text) == c.cards and not c.splits(c.cards)
    ),
    rf"Only (\w+) {HIGHER} cards? (?:is|are) still unseen": lambda c, n: (
        sum(c.higher().values()) == NUMBERS[n]
    ),
    rf"Only (.*) could make a {HIGHER} (.*) against you": lambda c, text, kind: (
        set(cards_in(text.replace(" or ", " and "))) == set(c.higher()) and SETS[kind] == c.size
    ),
    r"You keep (.*) for later": lambda c, text: cards_in(text).items() <= c.rest.items(),
}


def check(game, move):
    """Check the reason for a move, and return the kinds of claim that it made."""
    text = bots.reason(game.view(game.turn), move)
    sentences = text.removesuffix(".").split(". ")
    assert text.endswith(".") and len(sentences) <= 2 and len(text) < 160
    case, used = Case(game, move), []
    for sentence in sentences:
        claim = next((claim for claim in CLAIMS if re.fullmatch(claim, sentence)), None)
        assert claim, f"Nothing checks: {sentence}"
        assert CLAIMS[claim](case, *re.fullmatch(claim, sentence).groups()), (text, case.view, move)
        used.append(claim)
    return used


def test_every_claim_is_true_and_every_kind_is_made():
    used = set(check(Game.from_hands(["2", "5", "6"], FORBIDDEN_2, turn=0), Move("2C")))
    for seed in range(28):
        rng = Random(seed)
        rules = Rules() if seed % 9 == 0 else random_rules(rng)
        game = Game(rules.replace(rounds=2, extra=[Mischief()] * (seed % 4 == 1)), seed)
        while game.phase != "match_over":
            if game.turn is None:
                game.next_round()
                continue
            moves = game.legal_moves
            for move in {moves[0], moves[-1], rng.choice(moves)}:
                used.update(check(game, move))
            game.step(rng.choice([bots.random, bots.lowest]))
    assert used == set(CLAIMS)


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        (
            Rules(),
            "No higher pair is left against you, so you keep the lead. "
            "Then you can go out with your 4.",
        ),
        (
            Rules(bombs=True),
            "It sheds your two kings and splits no group. No higher pair is left against you.",
        ),
        (
            Rules(extra=[Mischief()]),
            "It sheds your two kings and splits no group. No higher pair is left against you.",
        ),
    ],
)
def test_the_lead_is_promised_only_when_no_rule_can_take_it(rules, expected):
    game = Game.from_hands(["4 K K", "5 5 A", "5 5 9 2"], rules, turn=0)
    assert bots.reason(game.view(0), "k, K") == expected


def test_a_reason_gives_away_no_hidden_card():
    games = [
        Game.from_hands(["4 K K", *rivals], turn=0)
        for rivals in (["A A 5", "6 7 8"], ["A 6 5", "A 7 8"])
    ]
    assert len({bots.reason(game.view(0), "K K") for game in games}) == 1


def test_bad_input_is_refused():
    game = Game.from_hands(["4 K K", "5 A", "9 2"], turn=0)
    with pytest.raises(IllegalMove, match="pass is not a legal move"):
        bots.reason(game.view(0), "pass")
    with pytest.raises(IllegalMove, match="not seat 1's turn"):
        bots.reason(game.view(1), "5")
    with pytest.raises(NotationError):
        bots.reason(game.view(0), "banana")
    with pytest.raises(PresidentError, match="needs a View"):
        bots.reason(game, "4")


def test_reason_is_no_bot():
    assert "reason" not in BOTS
