"""The cases that adaptive querying decides about, whatever kind of name they are."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.adaptive.ranking import Ranking, Rows
from linker.evaluation.rank_metrics import expected_hits
from linker.methods.base import Pairs, Scores
from linker.methods.searching import SearchMethod


class Cases(Protocol):
    @property
    def numbers(self) -> Rows:
        """The cases, in rising order."""

    @property
    def searcher(self) -> SearchMethod:
        """How the heuristics search for these names, if the weak method does not."""

    def take(self, which: NDArray[np.bool_]) -> Self: ...

    def pairs_of(self, cases: Rows, candidates: Rows) -> Pairs: ...

    def rank(self, method: Any, web: SearchEngine | None) -> Ranking: ...

    def fit(self, method: Any, web: SearchEngine | None) -> Any:
        """A learned method, fitted on these cases' labels."""

    def accuracy(self, ranking: Ranking) -> Scores:
        """For each case, by its labels."""


@dataclass(frozen=True, eq=False)
class Blocks:
    """Split names: a case is a canonical name, and a candidate is the number of one of its pairs."""

    pairs: Pairs
    same: NDArray[np.bool_]  # by pair; all false if there are no labels
    rows: Rows  # the pairs of these cases

    @classmethod
    def of(cls, pairs: Pairs, same: NDArray[np.bool_] | None = None) -> Self:
        rows = np.argsort(pairs.canonical, kind="stable")
        return cls(pairs, np.zeros(len(pairs), np.bool_) if same is None else same, rows)

    @cached_property
    def numbers(self) -> Rows:
        return np.unique(self.pairs.canonical[self.rows])

    @property
    def searcher(self) -> SearchMethod:
        return SearchMethod()

    def take(self, which: NDArray[np.bool_]) -> "Blocks":
        kept = np.isin(self.pairs.canonical[self.rows], self.numbers[which])
        return Blocks(self.pairs, self.same, self.rows[kept])

    def pairs_of(self, cases: Rows, candidates: Rows) -> Pairs:
        return self.pairs.take(candidates)

    def rank(self, method: Any, web: SearchEngine | None) -> Ranking:
        pairs = self.pairs.take(self.rows)
        return Ranking.of(pairs.canonical, self.rows, method.score(pairs, web))

    def fit(self, method: Any, web: SearchEngine | None) -> Any:
        return method.fit(self.pairs.take(self.rows), self.same[self.rows], web)

    def scores(self, ranking: Ranking) -> Scores:
        """By pair."""
        scores = np.full(len(self.pairs), np.nan)
        scores[ranking.candidates] = ranking.scores
        return scores

    def accuracy(self, ranking: Ranking) -> Scores:
        """Precision = recall in the top k, where k is the number of duplicates."""
        scores, starts = self.scores(ranking), np.searchsorted(self.pairs.canonical[self.rows], self.numbers)
        cases = ((scores[rows], self.same[rows]) for rows in np.split(self.rows, starts)[1:])
        return np.array([expected_hits(own, same, same.sum()) / max(same.sum(), 1) for own, same in cases])
