"""Tokens by page become pages and positions by term."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from indexer.scanner import Scan
from indexer.store.arrays import Arrays, Strings, starts_of
from indexer.store.segment import NARROW_TOKENS


def invert(scanned: Scan, kept: NDArray[np.int64]) -> tuple[Arrays, NDArray[np.int64]]:
    """A segment's dictionary and postings for the texts numbered in `kept`, and each term's place in it."""
    terms = scanned.terms()
    order = np.array(sorted(_nearly_sorted(scanned).tolist(), key=terms.__getitem__), np.int64)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    begins, ends = scanned.token_starts[kept], scanned.token_starts[kept + 1]

    cursors = np.zeros((len(terms), 4), np.uint32)  # by term: last page + 1, postings, position units, tokens
    _count(scanned.tokens, begins, ends, cursors)
    posting_starts = starts_of(cursors[order, 1], np.uint32)
    unit_starts = starts_of(cursors[order, 2], np.uint32)
    occurrences = cursors[order, 3]
    cursors[:, 0], cursors[:, 1], cursors[:, 2] = 0, posting_starts[places], unit_starts[places]
    postings = np.empty(posting_starts[-1], np.uint16)
    position_starts = np.empty(len(postings) + 1, np.uint32)
    positions = np.empty(unit_starts[-1], np.uint16)
    _fill(scanned.tokens, begins, ends, cursors, postings, position_starts, positions)
    position_starts[-1] = len(positions)
    arrays = {
        **Strings.pack("term", [terms[term] for term in order.tolist()]).arrays,
        "occurrences": occurrences,
        "posting_starts": posting_starts,
        "postings": postings,
        "position_starts": position_starts,
        "positions": positions,
        "lengths": (ends - begins).astype(np.uint32),
    }
    return arrays, places


def _nearly_sorted(scanned: Scan) -> NDArray[np.int64]:
    """The terms in order of their first eight bytes, which leaves Python's sort little to do."""
    padded = np.concatenate([scanned.term_bytes, np.zeros(8, np.uint8)])
    eights = np.ndarray((len(scanned.term_bytes),), ">u8", padded, strides=(1,))
    return np.argsort(eights[scanned.term_starts[:-1]].astype(np.uint64))


@njit(cache=True, nogil=True)
def _count(
    tokens: NDArray[np.uint32], begins: NDArray[np.int64], ends: NDArray[np.int64], sizes: NDArray[np.uint32]
) -> None:
    for page in range(len(begins)):
        units = 2 if ends[page] - begins[page] > NARROW_TOKENS else 1
        for term in tokens[begins[page] : ends[page]]:
            sizes[term, 1] += sizes[term, 0] != page + 1
            sizes[term, 0] = page + 1
            sizes[term, 2] += units
            sizes[term, 3] += 1


@njit(cache=True, nogil=True)
def _fill(
    tokens: NDArray[np.uint32],
    begins: NDArray[np.int64],
    ends: NDArray[np.int64],
    cursors: NDArray[np.uint32],
    postings: NDArray[np.uint16],
    position_starts: NDArray[np.uint32],
    positions: NDArray[np.uint16],
) -> None:
    for page in range(len(begins)):
        wide = ends[page] - begins[page] > NARROW_TOKENS
        for position, term in enumerate(tokens[begins[page] : ends[page]]):
            posting, unit = cursors[term, 1], cursors[term, 2]
            if cursors[term, 0] != page + 1:
                postings[posting], position_starts[posting] = page, unit
                cursors[term, 0], cursors[term, 1] = page + 1, posting + 1
            positions[unit] = position & 0xFFFF
            if wide:
                positions[unit + 1] = position >> 16
            cursors[term, 2] = unit + 1 + wide
