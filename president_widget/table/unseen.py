"""Study's odds: the cards that the viewer has not seen, and who may hold them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import words
from ..experiments import Estimate, odds
from ..game.moves import by_rank
from ..game.view import View
from .snapshot import texts

if TYPE_CHECKING:
    from .protocol import Chance, Unseen

# Enough for a margin of 5 in 100, and few enough to ask after every move.
_SAMPLES = 400


def unseen(view: View) -> Unseen:
    chances = odds(view, samples=_SAMPLES)
    ranks = by_rank(chances.unseen)
    holds = [[_chance(chances.holds(seat, rank)) for seat in chances.rivals] for rank in ranks]
    aside = len(chances.unseen) - sum(view.hand_sizes[seat] for seat in chances.rivals)
    margin = max((chance["margin"] for row in holds for chance in row), default=0)
    sampled = f"Those with ≈ come from {_SAMPLES} deals, and may be {100 * margin:.0f} points out."
    note = [
        f"Of the unseen, {words.counted(aside, 'card')} {'is' if aside == 1 else 'are'} in no hand."
        * bool(aside),
        sampled if margin else "The chances are exact.",
        "Nothing is read into a pass, or into a choice of play.",
    ]
    return {
        "cards": texts(chances.unseen),
        "rivals": list(chances.rivals),
        "holds": dict(zip(texts(ranks), holds, strict=True)),
        "note": " ".join(filter(None, note)),
    }


def beaten(view: View, cards: list[str]) -> Chance:
    return _chance(odds(view, samples=_SAMPLES).beaten(cards))


def _chance(estimate: Estimate) -> Chance:
    return {"value": estimate.value, "margin": estimate.margin}
