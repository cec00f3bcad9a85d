"""Tasks whose cases are ranked lists: a name with its candidates, some of them correct."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.evaluation.engines import RememberingEngine
from linker.evaluation.folds import held_out_scores
from linker.evaluation.rank_metrics import expected_hits
from linker.evaluation.suite import EVIDENCE, EVIDENCE_SHARE, Metric, Outcomes, Task
from linker.methods.base import Method, Pairs, Scores

PRECISION_AT_K = Metric("precision_at_k", "P=R@k")


@dataclass(kw_only=True, eq=False)
class RankingTask(Task):
    """Scored by precision = recall in the top k, where k is the number of correct candidates."""

    pairs: Pairs  # case by case
    starts: NDArray[np.int64]  # case i has the pairs from `starts[i]` to `starts[i + 1]`
    same: NDArray[np.bool_]  # by pair
    folds: NDArray[np.int64]  # by case; see `assign_folds`
    web: SearchEngine | None
    metrics: Sequence[Metric] = (PRECISION_AT_K, EVIDENCE_SHARE)

    def build(self, spec: str) -> Any:
        method = super().build(spec)
        if method.needs_web and self.web is None:
            raise InputError(
                f"{spec} needs a crawl: give --index, or put a folder crawl/ beside the gold data"
            )
        return method

    def evaluate(self, method: Method) -> Outcomes:
        folds = np.repeat(self.folds, np.diff(self.starts))
        return self.measure(held_out_scores(method, self.pairs, self.same, folds, self.shared_web))

    def measure(self, scores: Scores) -> dict[str, NDArray[Any]]:
        rows = [
            {**self.measure_case(scores[a:b], self.same[a:b]), EVIDENCE: not np.isnan(scores[a:b]).all()}
            for a, b in pairwise(self.starts)
        ]
        return {name: np.array([row[name] for row in rows], np.float64) for name in rows[0]}

    def measure_case(self, scores: Scores, correct: NDArray[np.bool_]) -> dict[str, float]:
        k = int(correct.sum())
        return {PRECISION_AT_K.name: expected_hits(scores, correct, k) / k if k else np.nan}

    @cached_property
    def shared_web(self) -> Any:
        """The methods of a sweep ask many of the same queries."""
        return None if self.web is None else RememberingEngine(self.web)
