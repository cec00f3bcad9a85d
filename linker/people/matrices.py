"""Small operations on sparse rows and numbered groups."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.store.arrays import starts_of
from linker.blocking import Ints
from linker.vectors import with_values

Matrix: TypeAlias = sparse.csr_array


def with_data(matrix: Matrix, data: NDArray[Any]) -> Matrix:
    """The same places with other values. Zeros are dropped."""
    changed = with_values(matrix, data.astype(np.float32))
    changed.eliminate_zeros()
    return changed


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
