"""`solve` and `game.key` as a user meets them."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.solver import ending
from president_widget import Game, HouseRule, Move, PresidentError, Rules, Skip, solve
from president_widget.compiled.instances import Instance
from president_widget.solver.engines import Solver


def argument(**options):
    return Game.from_hands(["7 10 A A", "5 8 2", "4 4 J"], turn=0, **options)


def played(game, *moves):
    for move in moves:
        game.play(move)
    return game


class TensSkip(HouseRule):
    def after(self, view, move):
        return [Skip()] if move.rank == "10" else []


def test_a_proof_is_looked_up_as_moves_are_played():
    game = argument()
    proof = solve(game)
    assert (proof.seat, proof.place, str(proof.best), proof.engine) == (0, 1, "10C", "compiled")
    assert list(proof) == list(game.legal_moves)
    assert proof["AD"] is proof["a"]
    assert (proof["A A"].place, proof["A A"].selfish) == (2, (1, 2))
    assert "A A" in proof and "9" not in proof
    with pytest.raises(KeyError, match="'9' is not a legal move"):
        proof["9"]
    assert not game.history
    assert played(game, *proof["10"].line).places[0] == 1
    assert pickle.loads(pickle.dumps(proof))["7"].line == proof["7"].line


def test_of_moves_that_force_the_same_place_the_best_does_best_among_selfish_seats():
    proof = solve(Game.from_hands(["4 7 Q Q", "6 J K", "6 9 A"], turn=0))
    assert {each.place for each in proof.values()} == {3}
    assert proof[proof.best].selfish == (1, 2, 3) != proof["Q Q"].selfish


def test_a_seat_out_of_turn_is_held_to_its_worst_case():
    proof = solve(argument(), seat=1)
    assert proof.place == proof[proof.best].place == max(each.place for each in proof.values())
    assert "Seat 1" in repr(proof).splitlines()[0]


def test_a_class_is_interpreted():
    game = argument(rules=Rules(extra=[TensSkip()]))
    assert solve(game).engine == "python"
    with pytest.raises(PresidentError, match="only on the Python engine"):
        solve(game, engine="compiled")


def test_past_its_budget_it_claims_nothing_and_its_calls_are_short(monkeypatch):
    calls, call = [], Instance.call
    monkeypatch.setattr(Instance, "call", lambda *given: calls.append(1) or call(*given))
    proof = solve(Game(seed=1), budget=300_000)
    assert (proof.place, proof.best, proof.positions) == (None, None, 300_000)
    assert proof.bounds == (1, 4)
    assert len(calls) >= 3
    each = next(iter(proof.values()))
    assert (each.place, each.line, each.selfish) == (None, None, None)
    assert "Not settled" in repr(proof) and "budget=300_000" in repr(proof)
    assert not any(branch.branches for branch in proof.tree().branches)


def test_a_hopeless_selfish_search_gets_a_glance_and_a_forced_win_needs_none(monkeypatch):
    proof = solve(Game.from_hands(["A 2 2 2 2", "3 4 5 6 7", "4 6 8 10 Q", "5 7 9 J K"], turn=0))
    large = solve(ending("classic", 4, 6, 1))
    spent, ask = [], Solver.ask
    monkeypatch.setattr(Solver, "ask", lambda *given: spent.append(given[0]) or ask(*given))
    assert {each.selfish for each in proof.values() if each.place == 1} == {(1,)}
    assert None in {each.selfish for each in large.values()}
    assert 0 < spent[-1].positions <= spent[-1].budget / 20
    assert "try a later position" in repr(large)


def test_an_answer_depends_on_no_other_search():
    def figures(seed):
        proof = solve(ending(("classic", "daifugo")[seed % 2], 4, 5, seed), budget=20_000)
        return proof.positions, [each.bounds for each in proof.values()]

    alone = [figures(seed) for seed in range(6)]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(figures, range(5, -1, -1))) == alone[::-1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve(Game.from_hands(["3 4", 3, 2], turn=0)), r"game.view\(0\).imagine\(\)"),
        (lambda: solve(played(Game.from_hands(["3", "4"], turn=0), "3")), "round is over"),
        (lambda: solve(argument().view(0)), "Give a Game"),
        (lambda: solve(argument(), 3), "seat must be"),
        (lambda: solve(argument(), budget=0), "budget must be"),
        (lambda: solve(argument()).tree(depth=99), "depth must be"),
    ],
)
def test_what_cannot_be_solved_is_refused_with_the_cause(call, message):
    with pytest.raises(PresidentError, match=message):
        call()


def test_one_imagined_deal_can_be_solved():
    assert solve(Game.from_hands(["3 4", 3, 2], turn=0).view(0).imagine()).place


def branches_of(node, game):
    """Each branch with the game after it, and after the passes that it leaves out."""
    for branch in node.branches:
        before = game.copy()
        while before.legal_moves == (Move(),):
            before.play("pass")
        assert before.turn == branch.seat
        assert len(node.branches) + node.left_out == len(before.legal_moves)
        yield branch, solve(before, seat=0)[branch.move]
        yield from branches_of(branch, played(before, branch.move))


def test_a_tree_says_what_solve_says_of_each_of_its_positions():
    found = list(branches_of(solve(argument()).tree(depth=4), argument()))
    assert len(found) > 20
    for branch, proved in found:
        assert (branch.place, branch.selfish) == (proved.place, proved.selfish)


def test_a_bushy_tree_stays_small_and_names_stay_text():
    game = ending("daifugo", 3, 4, 2)
    game.names = ["<b>Ada", "$x$", "Cy"]
    proof = solve(game)
    tree = proof.tree(depth=8)
    assert "more" in repr(tree) and repr(tree).count("→") <= 8 * 24
    for page in (proof._repr_html_(), tree._repr_html_()):
        assert "&lt;b&gt;Ada" in page and "<b>Ada" not in page and "mathjax_ignore" in page


def test_a_key_is_the_same_however_the_position_was_reached():
    def after(*moves):
        return played(Game.from_hands(["3 5 9 K", "4 6 7", "4 6 8"], turn=0), *moves).key

    passes = ("pass", "pass")
    typed = Game.from_hands(["9H KS", "4 6 7", "4 6 8"], turn=0, seed=5)
    assert after("3", *passes, "5", *passes) == after("5", *passes, "3", *passes) == typed.key
    on_pile = Game.from_hands(["5 9 K", "4 6 7", "4 6 8"], turn=2, pile="3", pile_by=0)
    assert after("3", "pass") == on_pile.key
    assert len({after(), after("3"), after("3", "pass"), after("3", *passes), after("5")}) == 5


def test_a_key_differs_with_whatever_the_rules_read():
    def key(rules, hands=("5H 9", "6 7"), **options):
        return Game.from_hands(hands, rules, turn=0, **options).key

    plain, falls, suits = Rules(), Rules(president_falls=True), Rules(suit_order="CDHS")
    assert key(plain) != key(falls)
    assert key(plain, previous=[0, 1]) == key(plain, previous=[1, 0])
    assert key(falls, previous=[0, 1]) != key(falls, previous=[1, 0])
    assert key(plain) == key(plain, ("5S 9", "6 7"))
    assert key(suits) != key(suits, ("5S 9", "6 7"))
    assert key(plain) != key(plain, reversed=True)
