"""A user's own rules: what each hook sees, what it can do, and what it cannot break."""

from dataclasses import dataclass
from zlib import crc32

import pytest
from hypothesis import given, settings

from benchmarks.endurance import play_checked_match
from president_widget import (
    Clear,
    Demote,
    Discard,
    Game,
    Give,
    HouseRule,
    PresidentError,
    Reverse,
    Revolution,
    Rules,
    RulesError,
    Skip,
    bots,
)
from tests.game.support import any_rules, any_seed, hands, legal, play, ranks, seats_of, state


def rule(**hooks):
    """A rule called Mine, with these functions as its hooks."""
    return type("Mine", (HouseRule,), {name: staticmethod(f) for name, f in hooks.items()})()


def on_tens(*effects):
    return rule(after=lambda view, move: effects if move.rank == "10" else ())


@pytest.mark.parametrize(
    ("effects", "turn", "pile", "flipped"),
    [
        ([Skip()], 2, "10", False),
        ([Clear()], 0, "", False),
        ([Revolution()], 1, "10", True),
        ([Skip(), Clear(), Revolution()], 0, "", True),
        ([Demote(1)], 2, "10", False),
        ([Skip(), Demote(1)], 3, "10", False),
    ],
)
@pytest.mark.parametrize("copies", [1, 2])
def test_each_effect_counts_once(effects, turn, pile, flipped, copies):
    game = play("3 10|4|5|6", "10", extra=[on_tens(*effects) for _ in range(copies)])
    assert (game.turn, ranks(game.pile), game.reversed) == (turn, pile, flipped)


def test_a_skip_of_ones_own_and_a_built_in_one_count_once():
    game = play("3 10|4|5|6", "10", pile="10", equal_rank="skip", extra=[on_tens(Skip())])
    assert seats_of(game, "skip") == [1]


@pytest.mark.parametrize(("answer", "turn"), [(Skip(), 2), ([Skip()], 2), (None, 1)])
def test_after_may_return_one_effect_a_list_or_nothing(answer, turn):
    assert play("3 4|5|6", "3", extra=[rule(after=lambda view, move: answer)]).turn == turn


def test_a_demoted_mover_is_out_and_the_play_stands():
    game = play("3 10|4|5|6", "10", extra=[on_tens(Demote(0))])
    assert (game.places[0], hands(game), ranks(game.pile)) == (4, "|4|5|6", "10")


def test_demoting_everyone_ends_the_round_with_every_place_taken_once():
    game = play("3 10||5|6", "10", extra=[on_tens(*map(Demote, [1, 3, 3, 2, 0]))])
    assert (game.phase, game.places) == ("round_over", (2, 1, 3, 4))


def test_after_out_gets_the_place_and_the_view_from_before_the_move():
    calls = []

    def after_out(view, place):
        calls.append((view.seat, ranks(view.hand), view.places[view.seat], place))
        yield Clear()

    game = play("K|4|5 6|7 8", "K/4", extra=[rule(after_out=after_out)])
    assert calls == [(0, "K", None, 1), (1, "4", None, 2)]
    assert (game.turn, game.pile) == (2, ())


def test_each_hook_sees_the_legal_moves_of_the_steps_before():
    seen = {"allows": {}, "forbids": {}}

    def spy(hook, rank, answer):
        def call(view, move):
            seen[hook][ranks(move.cards) or "pass"] = legal(view)
            return answer if move.rank == rank else None

        return call

    mine = rule(allows=spy("allows", "3", True), forbids=spy("forbids", "K", "Not a king."))
    game = play("3 4 K K|5|6", pile="9", extra=[mine])
    assert seen["allows"] == {move: ["K", "pass"] for move in ["3", "4", "K K"]}
    assert seen["forbids"] == {move: ["3", "K", "pass"] for move in ["3", "K", "pass"]}
    assert (legal(game), game.why_not("K")) == (["3", "pass"], "Not a king.")


def test_forbids_wins_over_allows_and_over_other_suits():
    mine = rule(allows=lambda v, m: True, forbids=lambda v, m: "No 3s." if m.rank == "3" else None)
    game = play("3C 3S 4|5|6", pile="9", extra=[mine])
    assert (legal(game), game.why_not("3S")) == (["4", "pass"], "No 3s.")


def test_a_refusal_without_words_borrows_the_docstring():
    class NoAces(HouseRule):
        """Aces stay
        in the hand."""

        def forbids(self, view, move):
            return move.rank == "A"

    game = play("3 A|5|6", extra=[NoAces()])
    assert game.why_not("A") == "Aces stay in the hand."
    assert "- Aces stay in the hand." in game.rules.describe()


def test_no_hook_sees_the_exchange():
    phases = set()
    spy = dict.fromkeys(["allows", "forbids", "after"], lambda view, _: phases.add(view.phase))
    game = play("3 4|5 6|7 8|9 10", previous=range(4), extra=[rule(**spy)])
    game.play_out(bots.lowest)
    assert (phases, seats_of(game, "gift")) == ({"play"}, [0, 1])


class TestNoRuleStallsARound:
    def test_a_follower_with_no_move_passes(self):
        must_play = rule(forbids=lambda view, move: "Play if you can." if move.is_pass else None)
        game = play("4 K|5|6", pile="9", extra=[must_play])
        assert (legal(game), game.why_not("pass")) == (["K"], "Play if you can.")
        game.play("K")
        assert (legal(game), game.why_not("pass")) == (["pass"], None)

    def test_a_leader_with_no_move_loses_the_lead(self):
        no_low_leads = rule(forbids=lambda view, move: not view.pile and move.rank < "9")
        game = play("3 4|5||K 6", extra=[no_low_leads])
        assert (game.turn, seats_of(game, "no_lead")) == (3, [0, 1])

    @pytest.mark.parametrize(("turn", "places"), [(0, (4, 2, 1, 3)), (3, (4, 3, 1, 2))])
    def test_if_nobody_can_lead_the_fewest_cards_win_then_clockwise(self, turn, places):
        game = play("3 3 3|4 4|5|6 6", turn=turn, extra=[rule(forbids=lambda view, move: "No.")])
        assert (game.phase, game.places) == ("round_over", places)

    def test_a_match_without_a_single_play_ends_and_loads(self, tmp_path):
        never = rule(forbids=lambda view, move: "No.")
        game = Game(Rules(rounds=2, exchange=(0, 0), extra=[never]), seed=1)
        game.next_round()
        game.save(tmp_path / "match.json")
        assert game.phase == "match_over"
        assert state(Game.load(tmp_path / "match.json", [never])) == state(game)

    @settings(max_examples=20)
    @given(any_rules, any_seed)
    def test_not_even_one_that_does_everything_at_random(self, rules, seed):
        def whim(view, about, sides):
            return crc32(f"{seed} {view.hand} {view.pile} {about}".encode()) % sides

        def effects(view, about):
            choices = [Clear(), Skip(2), Revolution(), Demote(whim(view, about, rules.players))]
            choices += [Reverse(), Give(1), Discard(1), Revolution(until="clear")]
            return [effect for effect in choices if not whim(view, (about, effect), 8)]

        chaos = rule(
            allows=lambda view, move: not whim(view, move, 3),
            forbids=lambda view, move: not whim(view, (move,), 2),
            after=effects,
            after_out=effects,
        )
        game = play_checked_match(rules.replace(rounds=2, extra=[chaos]), seed)
        assert game.phase == "match_over"


@pytest.mark.parametrize("hook", ["allows", "forbids", "after", "after_out"])
def test_a_rule_that_raises_is_named_and_changes_nothing(hook):
    broken = []
    game = play("9|4 5|6", extra=[rule(**{hook: lambda view, _: 1 / 0 if broken else None})])
    game.subscribe(lambda _: pytest.fail("Nothing changed."))
    before = state(game)
    broken.append(True)
    with pytest.raises(RulesError, match=rf"Mine failed in {hook}\(\): ZeroDivisionError") as error:
        game.play("9")
    assert isinstance(error.value.__cause__, ZeroDivisionError)
    assert state(game) == before


@pytest.mark.parametrize("effect", [Skip, "skip", 1, Demote(3), Demote(-1), Demote(1.0)])
def test_what_is_not_an_effect_is_refused(effect):
    with pytest.raises(
        RulesError, match=r"Mine failed in after\(\).*(is not Clear|seat to demote)"
    ):
        play("3 10|4|5", "10", extra=[on_tens(effect)])


def test_rules_compare_by_class_and_attributes():
    class RankSkips(HouseRule):
        def __init__(self, rank):
            self.rank = rank

    class Other(RankSkips):
        pass

    assert len({Rules(extra=[RankSkips("9")]), Rules(extra=(RankSkips("9"),))}) == 1
    assert RankSkips("10") != RankSkips("9") != Other("9")
    assert repr(Rules(extra=[RankSkips("9")])) == "Rules(extra=(RankSkips(rank='9'),))"


def test_a_rule_may_be_a_dataclass():
    @dataclass
    class RankSkips(HouseRule):
        rank: str

    assert len({Rules(extra=[RankSkips(rank)]) for rank in "998"}) == 2


def test_a_rule_without_a_docstring_is_at_least_named():
    assert "- The house rule Mine applies." in Rules(extra=[on_tens()]).describe()


class Misspelt(HouseRule):
    def after_play(self, view, move):
        yield Clear()


class YieldsAReason(HouseRule):
    def forbids(self, view, move):
        if move.rank == "K":
            yield "No kings."


@pytest.mark.parametrize(
    ("mine", "words"),
    [
        (Misspelt(), "Misspelt would do nothing: after_play is not a hook"),
        (YieldsAReason(), r"YieldsAReason must return from forbids\(\), not yield"),
        (rule(allows=lambda view, move: (yield True)), r"must return from allows\(\)"),
        (YieldsAReason, r"write YieldsAReason\(\)"),
    ],
)
def test_a_rule_that_would_silently_do_the_wrong_thing_is_refused(mine, words):
    with pytest.raises(RulesError, match=words):
        Rules(extra=[mine])


def test_a_rule_that_trips_over_the_pass_is_told_so():
    with pytest.raises(RulesError, match="asked about the pass, whose rank is None"):
        play("3 4|5|6", "3", extra=[rule(forbids=lambda view, move: move.rank > "K")])


@pytest.mark.parametrize("effect", [Clear(), Skip(), Revolution(), Demote(2)])
@pytest.mark.parametrize("at_first", [True, False])
def test_going_back_under_a_rule_that_changes_its_mind_is_refused(effect, at_first):
    effects = [effect] * at_first
    game = play("3 K A|4 5|6 7", "3", extra=[rule(after=lambda view, move: effects)])
    game.step(bots.lowest)
    before = state(game)
    effects[:] = [effect] * (not at_first)
    with pytest.raises(RulesError, match=r"Mine.*keep no state"):
        game.undo()
    assert state(game) == before


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        (lambda: Game(on_tens()), r"write Rules\(extra=\[Mine\(\)\]\)"),
        (lambda: Game(7), "seed=7"),
        (lambda: max(play("K|4|5", pile="9").legal_moves, key=lambda m: m.rank), "A pass has none"),
    ],
)
def test_a_beginners_slip_is_answered_with_the_way_out(slip, words):
    with pytest.raises(PresidentError, match=words):
        slip()
