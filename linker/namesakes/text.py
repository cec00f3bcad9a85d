"""Text from all of a name's pages as one array of tokens, so that no stage loops over words."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numba import njit
from numpy.typing import NDArray

from indexer.analysis import tokens
from indexer.scanner import UPPER, Scan, scan, term_hash
from linker.methods.stop_words import STOP_WORDS
from linker.names.parse import spelling
from linker.namesakes import lexicon

Mask = NDArray[np.bool_]
Places = NDArray[np.int64]

# What stands before a token. Hyphens, apostrophes and an initial's full stop count as a space.
SPACE, COMMA, MARK, SENTENCE, BLOCK = range(5)
FAR = 10_000  # the distance to the name on a page that does not have it

_ZERO, _NINE, _LINE_FEED = b"09\n"
_GAPS = np.full(256, MARK, np.uint8)
for _bytes, _gap in (b" -'&", SPACE), (b",", COMMA), (b".!?", SENTENCE), (b"\n", BLOCK):
    _GAPS[list(_bytes)] = _gap


class Runs(NamedTuple):
    """Stretches of tokens, in order."""

    starts: Places
    ends: Places

    def take(self, which: NDArray[Any]) -> "Runs":
        return Runs(self.starts[which], self.ends[which])

    def places(self) -> Places:
        """Every token of every run."""
        lengths = self.ends - self.starts
        return np.repeat(self.ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum())

    def having(self, wanted: Mask) -> Mask:
        """For each run, whether it has one of these tokens."""
        before = np.concatenate([[0], np.cumsum(wanted)])
        return np.asarray(before[self.ends] > before[self.starts])


class Terms:
    """The distinct words of a text. Each array has an entry for each."""

    def __init__(self, scanned: Scan, name: str) -> None:
        self.scanned, self.hashes = scanned, scanned.term_hashes
        self.lengths = np.diff(scanned.term_starts.astype(np.int64)) - 1  # in bytes
        self.first_bytes = scanned.term_bytes[scanned.term_starts[:-1]]
        self.numeric = (self.first_bytes >= _ZERO) & (self.first_bytes <= _NINE)
        self.name = name_words(name)

    def __len__(self) -> int:
        return len(self.hashes)

    def among(self, words: Iterable[str]) -> Mask:
        known = _hashes(frozenset(words))
        return np.asarray(known[np.searchsorted(known[:-1], self.hashes)] == self.hashes)

    @cached_property
    def words(self) -> list[str]:
        return self.scanned.term_bytes.tobytes().decode().split(" ")[:-1]

    @cached_property
    def in_name(self) -> Mask:
        return self.among(self.name)

    @cached_property
    def stop(self) -> Mask:
        return self.among(STOP_WORDS) | (self.lengths == 1)

    @cached_property
    def telling(self) -> Mask:
        """Neither a stop word nor part of the name, which every page has."""
        return ~(self.stop | self.in_name)

    @cached_property
    def web_ranks(self) -> Places:
        return lexicon.web_ranks(self.hashes)

    @cached_property
    def years(self) -> Places:
        """The year that each term is, or 0."""
        years, four = np.zeros(len(self), np.int64), np.flatnonzero(self.numeric & (self.lengths == 4))
        digits = self.scanned.term_bytes[self.scanned.term_starts[four, None] + np.arange(4)] - np.int64(
            _ZERO
        )
        years[four] = np.where(((digits >= 0) & (digits <= 9)).all(axis=1), digits @ [1000, 100, 10, 1], 0)
        return np.where((years >= 1400) & (years < 2100), years, 0)


@dataclass(frozen=True, eq=False)
class Text:
    """Each array has an entry for each token, page after page."""

    size: int  # pages
    terms: Terms
    tokens: NDArray[np.uint32]  # term numbers
    pages: NDArray[np.int32]
    gaps: NDArray[np.uint8]
    origins: Places  # places among the tokens that were scanned

    @classmethod
    def of(cls, name: str, *fields: Sequence[str]) -> Self:
        """Each field has a string for each page."""
        texts = [text.encode(errors="replace") for page in zip(*fields, strict=True) for text in page]
        scanned = scan(texts, spans=True)
        counts = np.diff(scanned.token_starts[:: len(fields)])
        pages = np.repeat(np.arange(len(counts), dtype=np.int32), counts)
        gaps = _gaps(scanned.text, scanned.spans, _GAPS)
        return cls(len(counts), Terms(scanned, name), scanned.tokens, pages, gaps, np.arange(len(pages)))

    def __len__(self) -> int:
        return len(self.tokens)

    def select(self, wanted: Mask) -> "Text":
        """These tokens. A block ends wherever some are left out."""
        places = np.flatnonzero(wanted)
        gaps = self.gaps[places]
        gaps[np.diff(places, prepend=-2) > 1] = BLOCK
        return Text(
            self.size, self.terms, self.tokens[places], self.pages[places], gaps, self.origins[places]
        )

    def runs(self, wanted: Mask) -> Runs:
        """The longest stretches of these tokens that no punctuation breaks."""
        goes_on = np.zeros(len(self) + 1, np.bool_)
        goes_on[1:-1] = wanted[1:] & wanted[:-1] & (self.gaps[1:] == SPACE)
        return Runs(np.flatnonzero(wanted & ~goes_on[:-1]), np.flatnonzero(wanted & ~goes_on[1:]) + 1)

    def pairs(self, wanted: Mask) -> Runs:
        """Each two of these tokens that follow one another within a clause."""
        starts = np.flatnonzero(wanted[:-1] & wanted[1:] & (self.gaps[1:] <= COMMA))
        return Runs(starts, starts + 2)

    def written(self, start: int, end: int) -> str:
        """A run of tokens in the page's own spelling."""
        scanned = self.terms.scanned
        first, last = scanned.spans[self.origins[start], 0], scanned.spans[self.origins[end - 1], 1]
        return scanned.text[first:last].tobytes().decode(errors="ignore")

    @cached_property
    def capitals(self) -> Mask:
        return np.asarray(self.terms.scanned.cases[self.origins] == UPPER)

    @cached_property
    def page_starts(self) -> Places:
        """Where each page's tokens begin, and the end."""
        return np.searchsorted(self.pages, np.arange(self.size + 1, dtype=np.int32))


def name_words(name: str) -> list[str]:
    return tokens(spelling(name).partition(" (")[0])


@lru_cache(maxsize=64)
def _hashes(words: frozenset[str]) -> lexicon.Hashes:
    return np.sort(np.array([0, *map(term_hash, words)], np.uint64))


@njit(cache=True, nogil=True)
def _gaps(text: NDArray[np.uint8], spans: NDArray[np.uint32], kinds: NDArray[np.uint8]) -> NDArray[np.uint8]:
    gaps = np.full(len(spans), BLOCK, np.uint8)
    for token in range(1, len(spans)):
        start, end, gap = spans[token - 1, 1], spans[token, 0], SPACE
        if start - spans[token - 1, 0] == 1 and text[start] == ord("."):
            start += 1
        for at in range(start, end):
            no_break_space = text[at] == 0xC2 or (text[at] == 0xA0 and text[at - 1] == 0xC2)
            gap = max(gap, SPACE if no_break_space else kinds[text[at]])
        gaps[token] = gap
    return gaps
