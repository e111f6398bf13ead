"""Experiments: many games played by bots, and answers with error bars."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .coaching.analysing import analyse as analyse
    from .coaching.analysis import Analysis as Analysis
    from .coaching.analysis import Outcome as Outcome
    from .coaching.playouts import playouts as playouts
    from .coaching.reviews import Review as Review
    from .coaching.reviews import review as review
    from .coaching.verdicts import Verdict as Verdict
    from .estimates import Estimate as Estimate
    from .probability.chances import Odds as Odds
    from .probability.chances import odds as odds
    from .proofs.proof import MoveProof as MoveProof
    from .proofs.proof import Proof as Proof
    from .proofs.proof import solve as solve
    from .proofs.tree import Branch as Branch
    from .proofs.tree import ProofTree as ProofTree
    from .rl import env as env
    from .rl.encoder import Encoder as Encoder
    from .simulation.comparisons import Comparison as Comparison
    from .simulation.differences import Difference as Difference
    from .simulation.results import Result as Result
    from .simulation.simulating import compare as compare
    from .simulation.simulating import simulate as simulate
    from .simulation.summaries import VariantSummary as VariantSummary

    __all__: list[str]
else:
    __all__, __getattr__, __dir__ = lazy_names(__name__)
