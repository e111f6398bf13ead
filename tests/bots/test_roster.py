"""What holds for every built-in bot."""

import pytest

from president_widget import Game, IllegalMove, bots
from president_widget.bots.roster import BOTS


@pytest.mark.parametrize("bot", BOTS.values())
def test_a_seat_that_is_not_in_turn_is_told_so(bot):
    game = Game.from_hands(["3 4", "5", "6"], turn=0)
    with pytest.raises(IllegalMove, match="not seat 1's turn"):
        bot(game.view(1))


def test_completion_offers_the_bots_and_no_module():
    assert dir(bots) == sorted([*BOTS, "reason", "scores"])
