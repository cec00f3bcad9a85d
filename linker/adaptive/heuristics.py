"""How far to trust the weak method's answer to each case (thesis §3.3.3). Low values escalate it."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.adaptive.cases import Cases
from linker.adaptive.ranking import Ranking, Rows
from linker.methods.base import Scores
from linker.methods.checks import needed
from linker.methods.overlap import HostOverlap, inverse_host_frequencies
from linker.methods.searching import Searches, SearchMethod

Heuristic = Literal[1, 2, 3, 4, 5, "best", "learned"]
Shared = Literal["urls", "hosts"]

SEARCHING = 2, 3, 4, 5  # the heuristics that look at search results
# For when none is given or fitted.
THRESHOLDS: dict[Heuristic, float] = {1: 0.5, 2: 2.0, 3: 2.0, 4: 2.0, 5: 2.0, "best": 0.9}
_RIDGE = 30.0  # as many cases again with no gain, which keeps a small sample from misleading


@dataclass(frozen=True)
class Signs:
    """What the weak method's ranking shows of each case. A sign is 0 where it had no evidence."""

    cases: Cases
    ranking: Ranking
    weak: Any
    web: SearchEngine | None

    def confidence(self, heuristic: Heuristic, shared: Shared) -> Scores:
        if heuristic == "best":
            return np.nan_to_num(self.scores(0))
        if heuristic == 1:
            first, second = self.scores(0), np.nan_to_num(self.scores(1))
            with np.errstate(divide="ignore", invalid="ignore"):  # a lead over nothing is infinite
                return np.where(first > second, (first - second) / np.abs(second), 0)
        found, ours, theirs = self._searches.found, self._searches.ours, self._searches.theirs
        results = found.pages if shared == "urls" else found.hosts
        counted = _firsts(results[ours])
        if heuristic != 5:
            counted &= _among(results[ours], results[theirs])
        ihf = inverse_host_frequencies(needed(self.web))[found.hosts[ours]] * counted
        if heuristic == 2:
            return self._by_case(counted.sum(axis=1))
        if heuristic == 4:
            return self._by_case(ihf.max(axis=1))
        return self._by_case(ihf.sum(axis=1) / np.maximum(counted.sum(axis=1), 1))

    def scores(self, place: int) -> Scores:
        """By case, the score in this place; NaN if it has none."""
        top, scores = self._top.take(self._top.places == place), np.full(len(self.cases.numbers), np.nan)
        scores[np.searchsorted(self.cases.numbers, top.cases)] = top.scores
        return scores

    def together(self) -> NDArray[np.float64]:
        """(cases, signs): every heuristic and the number of pages found, on scales fit for a linear model."""
        pages = self._by_case(self._searches.found.counts[self._searches.ours])
        signs = [
            np.minimum(self.confidence(1, "urls"), 100),
            self.confidence("best", "urls"),
            pages,
            pages > 0,
        ]
        signs += [
            self.confidence(number, shared)
            for number in get_args(Heuristic)
            if number in SEARCHING
            for shared in get_args(Shared)
        ]
        return np.arcsinh(np.column_stack(signs))

    @cached_property
    def _top(self) -> Ranking:
        return self.ranking.top(2)

    @cached_property
    def _leaders(self) -> Ranking:
        return self._top.take(self._top.places == 0)

    @cached_property
    def _searches(self) -> Searches:
        """The results for each case and its best candidate. A weak method that searched has them already."""
        searcher = self.weak if isinstance(self.weak, SearchMethod) else self.cases.searcher
        if not searcher.depth:
            searcher = HostOverlap(**{one.name: getattr(searcher, one.name) for one in fields(SearchMethod)})
        return searcher.search(self.cases.pairs_of(*self._leaders[:2]), needed(self.web))

    def _by_case(self, figures: NDArray[Any]) -> Scores:
        """A case that was searched with several tokens has its best token's figure."""
        values = np.zeros(len(self.cases.numbers))
        np.maximum.at(
            values, np.searchsorted(self.cases.numbers, self._leaders.cases[self._searches.pairs]), figures
        )
        return values


def fit_gains(signs: NDArray[np.float64], gains: Scores) -> tuple[float, ...]:
    """Ridge regression of what escalating gains: a weight for each sign, then the intercept."""
    spread = np.maximum(signs.std(axis=0), 1e-6)
    scaled = (signs - signs.mean(axis=0)) / spread
    weights = np.linalg.solve(scaled.T @ scaled + _RIDGE * np.eye(len(spread)), scaled.T @ gains) / spread
    return *weights.tolist(), float(gains.mean() - signs.mean(axis=0) @ weights)


def _among(ours: NDArray[np.int32], theirs: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Marks the results that the same row of `theirs` has too."""
    rows: Rows = np.arange(len(ours))[:, None] << 32
    return np.isin(rows + ours, rows + theirs)


def _firsts(results: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Marks the first place of each result in its row."""
    order = np.argsort(results, axis=1, kind="stable")
    firsts = np.empty(results.shape, np.bool_)
    np.put_along_axis(firsts, order, np.diff(np.take_along_axis(results, order, 1), prepend=-1) > 0, 1)
    return firsts
