"""Scored candidates for many cases at once. A case is a short form, or a canonical name."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[np.int64]


class Ranking(NamedTuple):
    """An entry for each candidate with evidence, in any order."""

    cases: Rows
    candidates: Rows
    scores: NDArray[np.float64]
    good: NDArray[np.bool_]  # whether the method stands behind it
    pages: Rows  # a page that shows the two together; -1 if none is known

    @classmethod
    def of(cls, cases: Rows, candidates: Rows, scores: NDArray[np.float64]) -> "Ranking":
        """NaN scores are left out, and any score above 0 is good."""
        return cls(cases, candidates, scores, scores > 0, np.full(len(cases), -1)).take(~np.isnan(scores))

    @classmethod
    def joined(cls, parts: Iterable["Ranking"]) -> "Ranking":
        empty = cls.of(np.empty(0, np.int64), np.empty(0, np.int64), np.empty(0))
        return cls._make(map(np.concatenate, zip(empty, *parts, strict=True)))

    def take(self, which: NDArray[Any]) -> "Ranking":
        return Ranking._make(column[which] for column in self)

    def top(self, k: int, ties: bool = False) -> "Ranking":
        """Each case's best `k`, by case and best first. With `ties`, also those that equal the last."""
        ordered = self.take(np.lexsort((self.candidates, -self.scores, self.cases)))
        places = ordered.places
        last = ordered.scores[np.arange(len(places)) - np.maximum(places - k + 1, 0)]
        return ordered.take((places < k) | (ties & (ordered.scores == last)))

    @property
    def places(self) -> Rows:
        """Each entry's place in its case, from 0. The entries must be in order of case."""
        return np.arange(len(self.cases)) - np.searchsorted(self.cases, self.cases)
