"""Comparing every page with every other."""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

Square = NDArray[Any]  # pages by pages, symmetric


def products(rows: sparse.csr_array) -> Square:
    """The dot product of each pair of rows."""
    columns = rows.tocsc()
    upper = _products(columns.indptr, columns.indices, columns.data.astype(np.float32), rows.shape[0])
    return upper + np.triu(upper, 1).T


def cosines(rows: sparse.csr_array | NDArray[Any]) -> Square:
    """0 where either row is empty."""
    dots = rows @ rows.T if isinstance(rows, np.ndarray) else products(rows)
    lengths = np.sqrt(np.maximum(dots.diagonal(), 1e-12))
    return np.asarray(dots / np.outer(lengths, lengths))


def unit_rows(rows: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(rows / np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-9))


def page_counts(counts: sparse.csr_array) -> NDArray[np.int64]:
    """How many pages have each feature."""
    return np.bincount(counts.indices, minlength=counts.shape[1])


@njit(cache=True, nogil=True)
def _products(
    starts: NDArray[np.int32], rows: NDArray[np.int32], values: NDArray[np.float32], size: int
) -> NDArray[np.float32]:
    """The upper triangle, column by column. Rows ascend within a column."""
    sums = np.zeros((size, size), np.float32)
    for column in range(len(starts) - 1):
        end = starts[column + 1]
        for first in range(starts[column], end):
            for second in range(first, end):
                sums[np.uint32(rows[first]), np.uint32(rows[second])] += values[first] * values[second]
    return sums
