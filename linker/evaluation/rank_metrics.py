"""How good a ranked list is. Tied candidates count by their expected value over all their orders.

Candidates with no evidence (NaN) tie for last place.
"""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from linker.methods.base import Scores


def expected_hits(scores: Scores, correct: NDArray[np.bool_], k: int) -> float:
    """How many of the top `k` are correct."""
    return sum(hits * min(size, k - start) / size for start, size, hits in _ties(scores, correct, k))


def ranked_precision(scores: Scores, correct: NDArray[np.bool_], k: int) -> float:
    """The mean of the precision at each correct candidate in the top `k`; 0 if there is none."""
    total, found = 0.0, 0
    for start, size, hits in _ties(scores, correct, k):
        inside = k - start
        if size > inside:  # the last tie: each count of hits that may fall inside has its own divisor
            return sum(
                comb(hits, some) * comb(size - hits, inside - some) / comb(size, inside)
                * (total + _precisions(start, inside, some, found)) / max(found + some, 1)
                for some in range(min(hits, inside) + 1)
            )  # fmt: skip
        total += _precisions(start, size, hits, found)
        found += hits
    return total / max(found, 1)


def _precisions(start: int, size: int, hits: int, before: int) -> float:
    """The expected sum of the precisions at `hits` candidates placed at random among `size` places."""
    others = (hits - 1) / max(size - 1, 1)
    return hits / size * sum((before + 1 + place * others) / (start + place + 1) for place in range(size))


def _ties(scores: Scores, correct: NDArray[np.bool_], k: int) -> Iterator[tuple[int, int, int]]:
    """For each tie that begins in the top `k` and holds a correct candidate: its start, size and hits."""
    keys = np.round(scores.astype(np.float64), 12)  # sums in another order must not break a tie
    unknown = np.isnan(keys)
    for key in np.unique(keys[correct & ~unknown])[::-1]:
        start, tied = int((keys > key).sum()), keys == key
        if start >= k:
            return
        yield start, int(tied.sum()), int((tied & correct).sum())
    if (correct & unknown).any() and (start := int((~unknown).sum())) < k:
        yield start, int(unknown.sum()), int((correct & unknown).sum())
