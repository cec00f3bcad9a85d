"""Adaptive querying as a method for split names."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.adaptive.cases import Blocks
from linker.adaptive.escalation import Escalation
from linker.methods.base import Method, Pairs, Scores
from linker.methods.overlap import HostOverlap
from linker.methods.pages import PageSimilarity
from linker.registry import part


@dataclass(frozen=True)
class Adaptive(Escalation):
    """The `weak` method, then the `strong` one for the canonical names that a heuristic doubts.

    Scores compare only among one canonical name's candidates.
    """

    weak: Method = part("method", HostOverlap())
    strong: Method = part("method", PageSimilarity())

    symmetric: ClassVar[bool] = False

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        blocks = Blocks.of(pairs)
        return blocks.scores(self.run(blocks, web).ranking)

    def fit(self, pairs: Pairs, same: NDArray[np.bool_], web: SearchEngine | None) -> Self:
        return self.fitted(Blocks.of(pairs, same), web)
