"""Ways to propose pairs without looking at all of them. A pair is one number: low name × 2³² + high name."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from indexer.store.arrays import ranges
from linker.methods.base import Pairs
from linker.profiles import Profiles, count_tokens

Ints = NDArray[np.int64]

_NAMES_TO_A_PLACE = 20


def pack(ones: NDArray[np.integer], others: NDArray[np.integer]) -> Ints:
    return np.minimum(ones, others).astype(np.int64) << 32 | np.maximum(ones, others)


def unpack(packed: Ints) -> tuple[Ints, Ints]:
    return packed >> 32, packed & 0xFFFFFFFF


def distinct(values: Ints) -> Ints:
    """`np.unique`, by sorting: many times quicker on millions of integers than its hash table."""
    values = np.sort(values)
    return values[np.diff(values, prepend=values[:1] - 1) != 0]


def incidence(
    rows: NDArray[np.integer], columns: NDArray[np.integer], shape: tuple[int, int]
) -> sparse.csr_array:
    """1 at each (row, column) that is listed, however often."""
    return sparse.csr_array((np.ones(len(rows), np.float32), (rows, columns)), shape).sign()


def looked_up(asked: Ints, keys: Ints, values: NDArray[Any]) -> NDArray[np.float64]:
    """The value of each asked key, or NaN. `keys` are sorted."""
    places = np.searchsorted(keys, asked)
    return np.where(np.append(keys, -1)[places] == asked, np.append(values, np.nan)[places], np.nan)


def components(size: int, ones: Ints, others: Ints) -> Ints:
    """Each item's connected component, numbered in order of their first items."""
    graph = sparse.coo_array((np.ones(len(ones), np.bool_), (ones, others)), shape=(size, size))
    return np.asarray(connected_components(graph, directed=False)[1], np.int64)


def as_pairs(profiles: Profiles, *proposals: Ints) -> Pairs:
    """Each proposed pair once, in order, and no name with itself."""
    ones, others = unpack(distinct(np.concatenate([np.zeros(0, np.int64), *proposals])))
    return Pairs(profiles, ones, others).take(ones != others)


def numbered(values: Iterable[Hashable]) -> Ints:
    """Equal values get one number, in order of first appearance."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, values), np.int64)


def sharing_a_key(keys: Ints, names: Ints, limit: int) -> Ints:
    """A pair for each key that two names share. A key with more than `limit` names proposes nothing."""
    order = np.argsort(keys, kind="stable")
    keys, names = keys[order], names[order]
    starts = np.flatnonzero(np.diff(keys, prepend=keys[:1] - 1))
    sizes = np.diff(starts, append=len(keys))
    starts, sizes = starts[(sizes > 1) & (sizes <= limit)], sizes[(sizes > 1) & (sizes <= limit)]
    entries = ranges(starts, sizes)
    later = np.repeat(starts + sizes, sizes) - entries - 1
    return pack(np.repeat(names[entries], later), names[ranges(entries + 1, later)])


def join(asked: Ints, offered: Ints, limit: int) -> tuple[Ints, Ints]:
    """The places in each array where they are equal, but for values that are offered over `limit` times."""
    order = np.argsort(offered, kind="stable")
    starts = np.searchsorted(offered[order], asked)
    sizes = np.searchsorted(offered[order], asked, "right") - starts
    sizes[sizes > limit] = 0
    return np.repeat(np.arange(len(asked)), sizes), order[ranges(starts, sizes)]


def with_a_word_in_common(profiles: Profiles, *sides: Sequence[NDArray[np.integer]]) -> Ints:
    """Two lists of (names, places), such as pages. Pairs a name of each that share a place and a word."""
    words, labels = profiles.once("words of names", lambda: count_tokens(profiles.names))
    long_enough = np.array([len(label) > 2 for label in labels], np.bool_)
    keys, holders = [], []
    for names, places in sides:
        sizes = np.diff(words.indptr)[names]
        own = words.indices[ranges(words.indptr[names], sizes)]
        keys.append((np.repeat(places.astype(np.int64), sizes) << 32 | own)[long_enough[own]])
        holders.append(np.repeat(names, sizes)[long_enough[own]])
    ones, others = join(keys[0], keys[1], _NAMES_TO_A_PLACE)
    return pack(holders[0][ones], holders[1][others])
