"""Counts of features by page."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from linker.namesakes.text import Places, Runs, Text

_MIX = np.uint64(0x9E3779B97F4A7C15)


class Bag(NamedTuple):
    counts: sparse.csr_array  # pages by features
    labels: Callable[[], list[str]]  # each feature as text, for the few stages that need it

    @staticmethod
    def joined(bags: Sequence["Bag"]) -> "Bag":
        counts = sparse.hstack([bag.counts for bag in bags], format="csr")
        return Bag(counts, lambda: [label for bag in bags for label in bag.labels()])


def bag_of_strings(pages: Iterable[Iterable[str]]) -> Bag:
    """From the features of each page."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(feature, len(numbers)) for feature in page] for page in pages]
    owners = np.repeat(np.arange(len(rows), dtype=np.int32), [len(row) for row in rows])
    columns = np.array([column for row in rows for column in row], np.int64)
    return Bag(tally(owners, columns, (len(rows), len(numbers))), lambda: list(numbers))


def bag_of_tokens(text: Text, wanted: NDArray[Any]) -> Bag:
    """From a mask or ascending places. The features are the text's terms."""
    counts = tally(text.pages[wanted], text.tokens[wanted], (text.size, len(text.terms)))
    return Bag(counts, lambda: text.terms.words)


def bag_of_runs(text: Text, runs: Runs) -> Bag:
    """Each distinct sequence of words is a feature."""
    columns, firsts = number_runs(text, runs)

    def labels() -> list[str]:
        spans = zip(*runs.take(firsts), strict=True)
        return [" ".join(text.terms.words[token] for token in text.tokens[a:b]) for a, b in spans]

    return Bag(tally(text.pages[runs.starts], columns, (text.size, len(firsts))), labels)


def number_runs(text: Text, runs: Runs) -> tuple[Places, Places]:
    """A number for each run, the same for the same words; and the first run that has each number."""
    return _number_runs(text.tokens, runs.starts, runs.ends)


def tally(
    pages: NDArray[Any], columns: NDArray[Any], shape: tuple[int, int], amounts: NDArray[Any] | None = None
) -> sparse.csr_array:
    """How often each page has each column, or the sum of its positive `amounts`. `pages` ascend."""
    amounts = np.ones(len(pages), np.float32) if amounts is None else amounts.astype(np.float32)
    starts = np.searchsorted(pages, np.arange(shape[0] + 1, dtype=pages.dtype))
    return sparse.csr_array(_tally(starts, columns.astype(np.int32), amounts, shape[1]), shape=shape)


@njit(cache=True, nogil=True)
def _tally(
    starts: Places, columns: NDArray[np.int32], amounts: NDArray[np.float32], width: int
) -> tuple[NDArray[np.float32], NDArray[np.int32], NDArray[np.int32]]:
    sums, kept = np.zeros(len(columns), np.float32), np.empty(len(columns), np.int32)
    row_starts, slots = np.zeros(len(starts), np.int32), np.full(width, -1, np.int32)
    size = 0
    for row in range(len(starts) - 1):
        for at in range(starts[row], starts[row + 1]):
            column = columns[at]
            if slots[column] < row_starts[row]:
                slots[column], kept[size] = size, column
                size += 1
            sums[slots[column]] += amounts[at]
        row_starts[row + 1] = size
    return sums[:size], kept[:size], row_starts


@njit(cache=True, nogil=True)
def _number_runs(tokens: NDArray[np.uint32], starts: Places, ends: Places) -> tuple[Places, Places]:
    """Runs are told apart by a 64-bit hash, in a table with open addressing."""
    room = 2 * len(starts) + 1
    slots, keys = np.full(room, -1, np.int32), np.empty(len(starts), np.uint64)
    numbers, firsts = np.empty(len(starts), np.int64), np.empty(len(starts), np.int64)
    count = 0
    for run in range(len(starts)):
        key = np.uint64(0)
        for at in range(starts[run], ends[run]):
            key = (key ^ (key >> np.uint64(29)) ^ np.uint64(tokens[at] + 1)) * _MIX
        slot = np.int64(((key >> np.uint64(32)) * np.uint64(room)) >> np.uint64(32))
        while slots[slot] >= 0 and keys[slots[slot]] != key:
            slot = (slot + 1) % room
        if slots[slot] < 0:
            slots[slot], keys[count], firsts[count] = count, key, run
            count += 1
        numbers[run] = slots[slot]
    return numbers, firsts[:count]
