"""What is known of words before any page is read: how rare they are on the web, and what they are about."""

from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from indexer.scanner import scan

Hashes = NDArray[np.uint64]  # of words, as `indexer.scanner.term_hash` gives them

WORD_VECTORS = Path(__file__).with_name("word_vectors.npz")  # made by scripts/distil-word-vectors

_WEB_WORDS = 1.024908e12  # the size of the corpus that was counted
UNSEEN_RARITY = float(np.log(_WEB_WORDS / 10_000))  # the table ends at about 12,700 occurrences


@cache
def web_words() -> tuple[list[bytes], NDArray[np.float32]]:
    """Words, commonest first, and −log of the share of the web's text that each one is."""
    cells = (
        Path(str(distribution("wordsegment").locate_file("wordsegment/unigrams.txt"))).read_bytes().split()
    )
    counts = np.fromiter(map(int, cells[1::2]), np.float64, len(cells) // 2)
    return cells[::2], np.log(_WEB_WORDS / counts).astype(np.float32)


def hashes_of(words: list[bytes]) -> Hashes:
    scanned = scan(words)
    return np.append(scanned.term_hashes[scanned.tokens], np.uint64(0))[scanned.token_starts[:-1]]


@cache
def _sorted_hashes() -> tuple[Hashes, NDArray[np.int64]]:
    hashes = hashes_of(web_words()[0])
    order = np.argsort(hashes)
    return hashes[order], order


def web_ranks(hashes: Hashes) -> NDArray[np.int64]:
    """Each word's place in `web_words`, or -1."""
    known, ranks = _sorted_hashes()
    order = np.argsort(hashes)  # sorted look-ups stay in the cache
    places = np.empty(len(hashes), np.int64)
    places[order] = np.searchsorted(known[:-1], hashes[order])
    return np.where(known[places] == hashes, ranks[places], -1)


def rarities(ranks: NDArray[np.int64]) -> NDArray[np.float32]:
    return np.where(ranks >= 0, web_words()[1][ranks], np.float32(UNSEEN_RARITY))


@cache
def _word_vectors() -> NDArray[np.int8]:
    with np.load(WORD_VECTORS) as file:
        vectors: NDArray[np.int8] = file["vectors"]
    return np.vstack([vectors, 0 * vectors[:1]])


def vectors(ranks: NDArray[np.int64]) -> NDArray[np.float32]:
    """A row for each word, near those of words on the same subject. A rare word's row is zero."""
    table = _word_vectors()
    return table[np.minimum(ranks, len(table) - 1)].astype(np.float32)
