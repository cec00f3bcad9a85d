"""Weighting the rows of a sparse matrix, and comparing many pairs of them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.compiled import kernel

Rows = NDArray[np.int64]


def entry_rows(matrix: sparse.csr_array) -> Rows:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def with_values(matrix: sparse.csr_array, values: NDArray[Any]) -> sparse.csr_array:
    """The same entries with other values."""
    return sparse.csr_array((values, matrix.indices.copy(), matrix.indptr.copy()), shape=matrix.shape)


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    """Scaled so that dot products are cosines."""
    lengths = np.repeat(np.maximum(_lengths(matrix), 1e-9), np.diff(matrix.indptr))
    return with_values(matrix, (matrix.data / lengths).astype(np.float32))


def idf(counts: sparse.csr_array) -> NDArray[np.float64]:
    """By column: log(1 + rows / rows that have it)."""
    return np.log1p(counts.shape[0] / np.maximum(np.bincount(counts.indices, minlength=counts.shape[1]), 1))


def weighted(counts: sparse.csr_array, weights: NDArray[Any]) -> sparse.csr_array:
    """(1 + log count) × the column's weight."""
    return with_values(counts, ((1 + np.log(counts.data)) * weights[counts.indices]).astype(np.float32))


def dots(
    left: sparse.csr_array, left_rows: Rows, right: sparse.csr_array, right_rows: Rows
) -> NDArray[np.float64]:
    """For each i, the dot product of `left[left_rows[i]]` and `right[right_rows[i]]`."""
    products = np.zeros(len(left_rows))
    order = np.argsort(left_rows, kind="stable")
    _dots(*_arrays(left), left_rows, *_arrays(right), right_rows, order, np.zeros(left.shape[1]), products)
    return products


def cosines(
    left: sparse.csr_array, left_rows: Rows, right: sparse.csr_array, right_rows: Rows
) -> NDArray[np.float64]:
    """NaN where either row is empty."""
    ours = _lengths(left)
    lengths = ours[left_rows] * (ours if right is left else _lengths(right))[right_rows]
    return dots(left, left_rows, right, right_rows) / np.where(lengths > 0, lengths, np.nan)


def jaccards(
    left: sparse.csr_array,
    left_rows: Rows,
    right: sparse.csr_array,
    right_rows: Rows,
    weights: NDArray[Any] | None = None,
) -> NDArray[np.float64]:
    """The weight of the columns that both rows have over that of those either has. NaN if a row is empty."""
    weights = np.ones(left.shape[1]) if weights is None else weights
    left, right = weighted(left.sign(), weights), right.sign()
    sizes = left.sum(axis=1, dtype=np.float64)[left_rows], (right @ weights)[right_rows]
    shared = dots(left, left_rows, right, right_rows)
    return shared / np.where(np.minimum(*sizes) > 0, sizes[0] + sizes[1] - shared, np.nan)


def _lengths(matrix: sparse.csr_array) -> NDArray[np.float64]:
    return np.sqrt(np.bincount(entry_rows(matrix), matrix.data.astype(np.float64) ** 2, matrix.shape[0]))


def _arrays(matrix: sparse.csr_array) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    """In one set of types, so that the loop is compiled once."""
    arrays = (matrix.indptr, np.int64), (matrix.indices, np.int32), (matrix.data, np.float32)
    starts, columns, values = (np.require(array, dtype, ["C", "W", "E"]) for array, dtype in arrays)
    return starts, columns, values


@kernel
def _dots(
    left_starts: Rows,
    left_columns: NDArray[np.int32],
    left_values: NDArray[np.float32],
    left_rows: Rows,
    right_starts: Rows,
    right_columns: NDArray[np.int32],
    right_values: NDArray[np.float32],
    right_rows: Rows,
    order: Rows,
    dense: NDArray[np.float64],
    products: NDArray[np.float64],
) -> None:
    """Each left row is spread out once, for all the pairs that it is in."""
    start = end = 0
    current = -1
    for pair in order:
        if left_rows[pair] != current:
            for at in range(start, end):
                dense[left_columns[at]] = 0
            current = left_rows[pair]
            start, end = left_starts[current], left_starts[current + 1]
            for at in range(start, end):
                dense[left_columns[at]] = left_values[at]
        for at in range(right_starts[right_rows[pair]], right_starts[right_rows[pair] + 1]):
            products[pair] += dense[right_columns[at]] * right_values[at]
