"""Each row's nearest rows in another sparse matrix, at a bounded cost for each: never all pairs."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

Ints = NDArray[np.int64]
Array = NDArray[Any]

BUDGET = 1500  # postings read for one row, rarest column first
SHORTLIST = 3  # times k: the rows whose whole dot product is then taken


def nearest(
    asked: sparse.csr_array, offered: sparse.csr_array, k: int, groups: tuple[Ints, Ints] | None = None
) -> tuple[Ints, Ints, NDArray[np.float32]]:
    """Rows of `asked`, up to k rows of `offered` for each, and their dot products, best first.

    With `groups`, a number for each row of either matrix, only rows of one group meet. -1 is no group.
    """
    columns = [matrix.indices.astype(np.int64) for matrix in (asked, offered)]
    if groups is not None:
        for side, (matrix, group) in enumerate(zip((asked, offered), groups, strict=True)):
            columns[side] += np.repeat(np.where(group < 0, -1 - side, group), np.diff(matrix.indptr)) << 32
    order = np.argsort(columns[1], kind="stable")
    keys = columns[1][order]
    holders = np.repeat(np.arange(offered.shape[0], dtype=np.int32), np.diff(offered.indptr))[order]
    rows, scores = np.full((asked.shape[0], k), -1, np.int32), np.zeros((asked.shape[0], k), np.float32)
    firsts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
    postings = keys[firsts], np.append(firsts, len(keys)), holders, offered.data[order].astype(np.float32)
    _search(
        *_arrays(asked),
        columns[0],
        *_arrays(offered),
        *postings,
        np.zeros(asked.shape[1], np.float32),
        rows,
        scores,
    )
    found = rows >= 0
    return np.nonzero(found)[0], rows[found].astype(np.int64), scores[found]


def _arrays(matrix: sparse.csr_array) -> tuple[Array, Array, Array]:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32), matrix.data.astype(np.float32)


@njit(cache=True, inline="always")
def _keep(rows: Array, scores: Array, row: int, score: float) -> None:
    """Put a row in its place in a list sorted by falling score."""
    at = len(rows) - 1
    if score > scores[at]:
        while at and score > scores[at - 1]:
            rows[at], scores[at] = rows[at - 1], scores[at - 1]
            at -= 1
        rows[at], scores[at] = row, score


@njit(cache=True, nogil=True)
def _search(
    starts: Array, columns: Array, values: Array, asked_keys: Array,
    their_starts: Array, their_columns: Array, their_values: Array,
    keys: Array, key_starts: Array, holders: Array, held: Array,
    dense: Array, best_rows: Array, best_scores: Array,
) -> None:  # fmt: skip
    sums, touched = np.zeros(len(their_starts), np.float32), np.empty(BUDGET, np.int32)
    listed = np.empty(SHORTLIST * best_rows.shape[1], np.int32)
    partial = np.empty(len(listed), np.float32)
    for row in range(len(best_rows) if len(keys) else 0):
        start, end = starts[row], starts[row + 1]
        places = np.minimum(np.searchsorted(keys, asked_keys[start:end]), len(keys) - 1)
        sizes = (key_starts[places + 1] - key_starts[places]) * (keys[places] == asked_keys[start:end])
        count, left = 0, BUDGET
        for entry in np.argsort(sizes, kind="mergesort"):
            first, size = key_starts[places[entry]], min(sizes[entry], left)
            for at in range(first, first + size):
                if sums[holders[at]] == 0:
                    touched[count] = holders[at]
                    count += 1
                sums[holders[at]] += values[start + entry] * held[at]
            left -= size
        partial[:] = 0
        for other in touched[:count]:
            _keep(listed, partial, other, sums[other])
            sums[other] = 0
        dense[columns[start:end]] = values[start:end]
        for other in listed[: np.count_nonzero(partial)]:
            whole = 0.0
            for at in range(their_starts[other], their_starts[other + 1]):
                whole += dense[their_columns[at]] * their_values[at]
            _keep(best_rows[row], best_scores[row], other, whole)
        dense[columns[start:end]] = 0
