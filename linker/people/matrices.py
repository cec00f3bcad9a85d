"""Small operations on sparse rows and numbered groups."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.store.arrays import starts_of
from linker.blocking import Ints
from linker.profiles import count_columns

Matrix: TypeAlias = sparse.csr_array


def one_hot(columns: Ints, width: int | None = None) -> Matrix:
    """A row for each entry, with a 1 in its column; empty where that is -1."""
    width = int(columns.max(initial=-1)) + 1 if width is None else width
    return count_columns(starts_of(columns >= 0), columns[columns >= 0], width)


def rows_of(matrix: Matrix) -> Ints:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def with_data(matrix: Matrix, data: NDArray[Any]) -> Matrix:
    """The same places with other values. Zeros are dropped."""
    entries = data.astype(np.float32), matrix.indices.copy(), matrix.indptr.copy()
    changed = Matrix(entries, shape=matrix.shape)
    changed.eliminate_zeros()
    return changed


def unit_rows(matrix: Matrix) -> Matrix:
    rows = rows_of(matrix)
    return with_data(matrix, matrix.data / np.sqrt(np.bincount(rows, matrix.data**2))[rows])


def places_in_group(groups: Ints, values: NDArray[Any]) -> Ints:
    """Each item's place among those of its group, the highest value first. Ties keep their order.

    No value is negative, so the bits of one as a float32 sort as it does, and one sort of integers is enough.
    """
    order = np.argsort((groups << 32) - values.astype(np.float32).view(np.int32), kind="stable")
    places = np.empty(len(groups), np.int64)
    places[order] = np.arange(len(groups)) - starts_of(np.bincount(groups))[groups[order]]
    return places


def renumbered(keys: NDArray[Any]) -> Ints:
    """From 0, in the keys' order."""
    return np.unique(keys, return_inverse=True)[1]
