"""Tokens by page become pages and positions by term."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.compiled import kernel
from indexer.scanner import Scan
from indexer.store.arrays import Arrays, starts_of
from indexer.store.segment import NARROW_TOKENS

_SORTED_BY_EIGHTS = 32  # bytes; the few terms that agree for longer are left to Python


def invert(scanned: Scan, pages: int) -> tuple[Arrays, NDArray[np.int64]]:
    """The dictionary of all texts and the postings of the first `pages`, and each term's place among them."""
    order = _in_byte_order(scanned)
    places = np.empty_like(order)
    places[order] = np.arange(len(order))
    begins, ends = scanned.token_starts[:pages], scanned.token_starts[1 : pages + 1]

    cursors = np.zeros((len(order), 4), np.uint32)  # by term: last page + 1, postings, position units, tokens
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
    term_starts = starts_of(np.diff(scanned.term_starts)[order] - 1, np.uint32)
    term_bytes = np.empty(term_starts[-1], np.uint8)
    _gather(scanned.term_bytes, scanned.term_starts[order], term_starts, term_bytes)
    arrays = {
        "term_bytes": term_bytes,
        "term_starts": term_starts,
        "occurrences": occurrences,
        "posting_starts": posting_starts,
        "postings": postings,
        "position_starts": position_starts,
        "positions": positions,
        "lengths": (ends - begins).astype(np.uint32),
    }
    return arrays, places


def _in_byte_order(scanned: Scan) -> NDArray[np.int64]:
    """The terms sorted by their first eight bytes, then those that tie by the next eight, and so on.

    A term ends in a space, which sorts before any letter, so what follows it never decides.
    """
    padded = np.concatenate([scanned.term_bytes, np.zeros(8, np.uint8)])
    eights = np.ndarray((len(scanned.term_bytes),), ">u8", padded, strides=(1,))
    starts = scanned.term_starts[:-1].astype(np.int64)
    order: NDArray[np.int64] = np.arange(len(starts))
    tied, groups = order.copy(), np.zeros(len(order), np.int64)  # places in `order`, and which tie each is in
    for offset in range(0, _SORTED_BY_EIGHTS, 8):
        keys = eights[starts[order[tied]] + offset].astype(np.uint64)
        ranked = np.lexsort((keys, groups)) if offset else np.argsort(keys)
        order[tied], keys = order[tied[ranked]], keys[ranked]
        new: Any = np.ones(len(tied) + 1, np.bool_)
        new[1:-1] = (keys[1:] != keys[:-1]) | (groups[1:] != groups[:-1])
        undecided = ~(new[:-1] & new[1:])
        tied, groups = tied[undecided], np.cumsum(new[:-1])[undecided]
    ends = scanned.term_starts[1:]
    order[tied] = sorted(order[tied], key=lambda term: padded[starts[term] : ends[term]].tobytes())
    return order


@kernel
def _gather(
    source: NDArray[np.uint8],
    origins: NDArray[np.uint32],
    starts: NDArray[np.uint32],
    data: NDArray[np.uint8],
) -> None:
    for term in range(len(origins)):
        for offset in range(starts[term + 1] - starts[term]):
            data[starts[term] + offset] = source[origins[term] + offset]


@kernel
def _count(
    tokens: NDArray[np.uint32], begins: NDArray[np.int64], ends: NDArray[np.int64], sizes: NDArray[np.uint32]
) -> None:
    for page in range(len(begins)):
        units = 2 if ends[page] - begins[page] > NARROW_TOKENS else 1
        for token in range(begins[page], ends[page]):
            term = tokens[np.uint64(token)]
            sizes[term, 1] += sizes[term, 0] != page + 1
            sizes[term, 0] = page + 1
            sizes[term, 2] += units
            sizes[term, 3] += 1


@kernel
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
        for position in range(ends[page] - begins[page]):
            term = tokens[np.uint64(begins[page] + position)]
            posting, unit = cursors[term, 1], cursors[term, 2]
            if cursors[term, 0] != page + 1:
                postings[posting], position_starts[posting] = page, unit
                cursors[term, 0], cursors[term, 1] = page + 1, posting + 1
            positions[unit] = position & 0xFFFF
            if wide:
                positions[unit + 1] = position >> 16
            cursors[term, 2] = unit + 1 + wide
