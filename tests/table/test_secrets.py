"""Two games that differ only in what a seat may not know look the same from that seat."""

from collections import Counter, deque
from random import Random

import pytest

from president_widget import Discard, Game, Give, IllegalMove, PresidentError, Rules, When, bots
from president_widget.game.game import match_of
from president_widget.game.scene import match_svg
from president_widget.hosts.pages.replay import replay_page
from tests.table.page import Page

BOMBS = Rules(bombs=True, out_of_turn=["bomb", "complete"])
GIFTS = [When(["4", "6", "8"], then=Give()), When("5", then=Discard())]
CARDS = [rank + suit for rank in "3456789" for suit in "CDHS"]
PREVIOUS = [1, 0, 3, 2]


def open_moves_of(game, chance):
    """Play until a turn of seat 0, some way into the round. Most chances are let go."""
    moves = []
    while game.turn is not None and (len(moves) < 10 or (game.turn, game.phase) != (0, "play")):
        move = chance.choice(game.legal_moves)
        if game.phase == "interrupt" and chance.random() < 0.8:
            game.play("pass")
            continue
        if not (move.is_pass and game.phase == "interrupt"):
            moves.append((game.turn, game.phase, [*move.cards] or str(move)))
        game.play(move)
    return moves


def next_of(script, seat, phase):
    is_due = script and script[0][:2] == (seat, phase)
    if not is_due and phase != "interrupt":
        raise IllegalMove("The script does not fit.")
    return script.popleft()[2] if is_due else "pass"


def replayed(hands, rules, moves):
    game, script = Game.from_hands(hands, rules, previous=PREVIOUS), deque(moves)
    while script or game.phase == "interrupt":
        game.play(next_of(script, game.turn, game.phase))
    return game


def twins(seed):
    """Rules, and two deals with their moves, in which the cards that seat 0 never saw differ."""
    chance = Random(seed)
    rules = BOMBS.replace(extra=GIFTS, tribute=chance.choice(["best", "asked"]))
    deck = chance.sample(CARDS, len(CARDS))
    hands = [deck[seat::4] for seat in range(4)]
    game = Game.from_hands(hands, rules, previous=PREVIOUS)
    moves = open_moves_of(game, chance)
    seen = {*hands[0], *(card for event in game.view(0).events for card in event.cards)}
    hidden = [card for card in deck if card not in seen]
    swap = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return cards if isinstance(cards, str) else [swap.get(card, card) for card in cards]

    other = [*map(swapped, hands)], [(seat, phase, swapped(move)) for seat, phase, move in moves]
    return rules, (hands, moves), other


def all_that_seat_0_is_shown(rules, hands, moves, autoplay):
    script = deque(moves)
    page = Page(
        Game.from_hands(hands, rules, previous=PREVIOUS),
        seats=lambda view: next_of(script, view.seat, view.phase),
        autoplay=autoplay,
        auto_pass=False,
    )
    shown = [page.state]
    while script:
        if not page.state["choice"]:
            page.do("step")
        elif (move := next_of(script, 0, page.state["phase"])) == "pass":
            page.do("pass")
        else:
            page.do("play", cards=[move] if isinstance(move, str) else move)
        shown += [page.state, page.do("log"), page.do("timeline")]
    match = match_of(page.game)
    shown += [replay_page(match, 0, None, None).data, match_svg(match, [0])]
    for at in range(page.state["length"] + 1):
        page.do("seek", at=at)
        shown.append(page.state)
    page.do("undo")
    return [*shown, page.state]


@pytest.mark.slow
def test_nothing_shown_leaks_a_gift_or_a_declined_chance():
    differences = Counter()
    for seed in range(300):
        rules, *deals = twins(seed)
        try:
            one, other = (replayed(hands, rules, moves) for hands, moves in deals)
        except IllegalMove:
            continue
        kinds = {
            "chances": len(one.history) != len(other.history),
            "gifts": one.events != other.events,
        }
        is_needed = any(differs and differences[kind] < 8 for kind, differs in kinds.items())
        if is_needed and one.turn == 0 and one.view(0).events == other.view(0).events:
            differences.update(kind for kind, differs in kinds.items() if differs)
            ours, theirs = (all_that_seat_0_is_shown(rules, *deal, seed % 2 == 0) for deal in deals)
            assert ours == theirs, seed
    assert min(differences["chances"], differences["gifts"]) >= 8


def with_bomb(has_bomb):
    """Seat 0 is to lead, and seat 2 would be asked out of turn."""
    third = "5C 5D 5H 5S" if has_bomb else "5C 5D 5H 6S"
    return Game.from_hands(["3C KC AC", "4D 9D", third, "7C 8C"], BOMBS, turn=0)


def with_jesters(holder):
    hands = ["12 12 9 3", "11 11 8 2", "10 10 7 4", "12 11 6 1"]
    hands = [f"{hand} {'JK JK' if seat == holder else '10 9'}" for seat, hand in enumerate(hands)]
    return Game.from_hands(hands, Rules.preset("dalmuti").replace(players=4), previous=[0, 1, 2, 3])


def public(page):
    """All but the cards themselves, which only the person at the screen looks at."""
    state = page.state
    sizes = [seat | {"hand": len(seat["hand"])} for seat in state["seats"]]
    return state | {"seats": sizes, "choice": bool(state["choice"])}


def test_an_unfinished_game_shows_nobody_being_asked():
    games = [with_bomb(True), with_bomb(False)]
    for game in games:
        game.play("3C")
    assert [game.phase for game in games] == ["interrupt", "play"]
    one, other = map(match_of, games)
    assert match_svg(one, [0]) == match_svg(other, [0])
    assert "Seat 2 to cut in" in match_svg(one, [2])
    for pair in [(one, other), (match_of(with_jesters(1)), match_of(with_jesters(None)))]:
        ours, theirs = (replay_page(match, 0, None, None).data for match in pair)
        assert ours == theirs


def test_a_replay_counts_its_comments_past_declined_chances():
    game = with_bomb(True)
    for move in ["3C", "pass", "4D"]:
        game.play(move)
    assert replay_page(match_of(game), 0, {2: "Low."}, None).data["comments"] == {1: "Low."}
    with pytest.raises(PresidentError, match="index 1 lets a secret chance go"):
        replay_page(match_of(game), 0, {1: "Patient."}, None)


@pytest.mark.parametrize("second", ["human", "lowest"])
def test_a_shared_screen_offers_to_cut_in_whoever_holds_a_bomb(second):
    pages = [Page(with_bomb(has), seats=["human", second, "human", "human"]) for has in (1, 0)]
    for page in pages:
        page.do("uncover")
        page.play("3C")
    holding, lacking = pages
    assert public(holding) == public(lacking)
    assert holding.state["cut_in"] == {"seats": [2, 3], "fleeting": second != "human"}

    assert "nothing to cut in with" in lacking.send("cut_in", seat=2)["reason"]
    assert holding.send("cut_in", seat=0)["status"] == "refused"
    holding.do("cut_in", seat=2)
    assert holding.state["cover"] and not holding.state["choice"]
    holding.do("uncover")
    holding.play("5C 5D 5H 5S")
    assert holding.game.places[2] == 1
    assert holding.do("timeline")["lines"] == []


def looks(holder):
    page = Page(with_jesters(holder), seats=["human", "human", "human", lambda view: "pass"])
    seen = [public(page)]
    for kind in ["uncover", "pass"] * 3:
        page.do(kind)
        seen += [public(page), page.do("log")]
    assert page.game.phase == "exchange"
    assert [event["kind"] for event in page.state["events"]] == ["give", "give"]
    return seen


def test_on_a_shared_screen_everyone_has_a_look_whoever_holds_the_jesters():
    assert looks(0) == looks(1) == looks(2) == looks(3) == looks(None)


def test_on_a_shared_screen_only_the_holder_can_call():
    page = Page(with_jesters(1), seats=["human"] * 4)
    page.do("uncover")
    assert page.state["choice"]["plays"] == []
    assert page.send("play", cards=["JESTER", "JESTER"])["status"] == "refused"
    page.do("pass")
    page.do("uncover")
    page.play("JESTER JESTER")
    assert [event["kind"] for event in page.state["events"]] == ["call"]
    assert (page.state["phase"], page.state["cover"]) == ("play", "Pass the screen to Player 1.")


def test_undo_goes_back_past_chances_that_were_let_go():
    game = Game.from_hands(["3C 5C 5D 5H 5S", "4D 9D 9H", "6C 6D", "7C 8C"], BOMBS, turn=0)
    page = Page(game, seats=bots.lowest)
    page.play("3C")
    assert (page.state["phase"], page.state["choice"]["fleeting"]) == ("interrupt", True)
    asked_at = page.state["at"]
    page.do("pass")
    page.do("undo")
    assert page.state["at"] == 0
    page.do("seek", at=asked_at)
    assert (page.state["phase"], page.state["choice"]["fleeting"]) == ("interrupt", False)
