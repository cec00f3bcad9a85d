"""Sets of scored pages, many at a time, and the few operations that every query is made of."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.errors import damaged
from indexer.search import kernels
from indexer.search.kernels import Floats, Ints
from indexer.store.pages import PageStore
from indexer.store.segment import MAX_PAGES, PAGE_BITS, Segment

Ranking = Literal["bm25", "tfidf"]

_INSERTION_LIMIT = 200  # for a larger k, sorting all matches is quicker than inserting each


class Matches(NamedTuple):
    """Rows of pages. Within a row, slots ascend."""

    starts: Ints
    slots: Ints
    scores: Floats

    @classmethod
    def with_room(cls, rows: int, pages: int) -> "Matches":
        return cls(np.zeros(rows + 1, np.int64), np.empty(pages, np.int64), np.empty(pages))

    @classmethod
    def one_row(cls, slots: Ints, scores: Floats) -> "Matches":
        return cls(np.array([0, len(slots)]), slots, scores)

    def trimmed(self) -> "Matches":
        return Matches(self.starts, self.slots[: self.starts[-1]], self.scores[: self.starts[-1]])

    def size_of(self, rows: Ints) -> int:
        """At least as many pages as these rows have in all."""
        return len(self.slots) if len(rows) == 1 else int(self.counts[rows].sum())

    @property
    def counts(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]


class Phrases(NamedTuple):
    """Phrases whose words have been looked up. One word is a phrase too."""

    starts: Ints  # where each phrase begins in `words`
    words: Ints  # rows of `terms`
    terms: NDArray[np.int32]  # (distinct words, segments): the word's term in the segment, or -1
    idf: Floats  # by distinct word
    rarest: Ints  # by phrase: its word with the fewest pages, or -1 if it has no word
    bounds: Ints  # by phrase: that word's number of pages


class Matcher:
    """Finds and scores phrases in one commit."""

    def __init__(self, store: PageStore, ranking: Ranking) -> None:
        self.store, self.ranking = store, ranking
        self._average_length = store.manifest.tokens / len(store) or 1.0 if ranking == "bm25" else 0.0
        self._all_live = np.array([numbers.min(initial=0) >= 0 for numbers in store.numbers])
        self._segments = np.array(list(map(_addresses, store.segments, store.numbers)), np.int64)

    def look_up(self, words: Sequence[str]) -> tuple[NDArray[np.int32], Ints]:
        """Each word's term in each segment, and its number of pages. What is no token is in none."""
        terms = np.empty((len(words), len(self.store.segments)), np.int32)
        pages = np.zeros(len(words), np.int64)
        joined = " ".join([*words, ""])
        if joined.count(" ") != len(words):
            joined = " ".join([*(word.replace(" ", "-") for word in words), ""])
        data = np.frombuffer(joined.encode(errors="replace"), np.uint8)
        kernels.look_up(self._segments, self._all_live, data, terms, pages)
        return terms, pages

    def idf(self, pages: Ints | int) -> Floats:
        return np.log(len(self.store) / (pages + 1)) + 1

    def phrases(self, phrases: Sequence[Sequence[str]]) -> Phrases:
        numbers: dict[str, int] = {}
        numbered = [[numbers.setdefault(word, len(numbers)) for word in phrase] for phrase in phrases]
        terms, pages = self.look_up(list(numbers))
        sizes = [*pages.tolist(), 0]
        rarest = [min(phrase, key=sizes.__getitem__, default=-1) for phrase in numbered]
        return Phrases(
            np.array([0, *accumulate(map(len, numbered))], np.int64),
            np.array([word for phrase in numbered for word in phrase], np.int64),
            terms,
            self.idf(pages),
            np.array(rarest, np.int64),
            np.array([sizes[word] for word in rarest], np.int64),
        )

    def candidates(self, phrases: Phrases, wanted: Ints) -> Matches:
        """For each phrase wanted, the pages of its rarest word, unscored."""
        matches = Matches.with_room(len(wanted), phrases.bounds[wanted].sum())
        kernels.list_pages(self._segments, phrases.terms, phrases.rarest[wanted], *matches[:2])
        matches.scores.fill(0)
        return matches

    def find(self, phrases: Phrases, wanted: Ints) -> Matches:
        """For each phrase wanted, the pages that hold it."""
        return self.narrow(self.candidates(phrases, wanted), np.arange(len(wanted)), phrases, wanted)

    def narrow(
        self, matches: Matches, rows: Ints, phrases: Phrases, wanted: Ints, exclude: bool = False
    ) -> Matches:
        """For each i, the pages of `rows[i]` that hold phrase `wanted[i]`, or with `exclude` that do not."""
        narrowed = Matches.with_room(len(rows), matches.size_of(rows))
        scratch = np.empty((4, len(phrases.words)), np.int64)
        query = phrases[:4], matches[:], rows, wanted, exclude, self._average_length
        kernels.narrow(self._segments, *query, scratch, narrowed[:])
        return narrowed.trimmed()

    def unite(self, left: Matches, left_rows: Ints, right: Matches, right_rows: Ints) -> Matches:
        room = left.size_of(left_rows) + right.size_of(right_rows)
        united = Matches.with_room(len(left_rows), room)
        kernels.unite(left[:], left_rows, right[:], right_rows, united[:])
        return united.trimmed()

    def page_numbers(self, slots: Ints) -> NDArray[np.int32]:
        return self.store.all_numbers[self.store.segment_starts[slots >> PAGE_BITS] + (slots & MAX_PAGES)]

    def best(self, matches: Matches, k: int) -> tuple[NDArray[np.int32], Floats]:
        """Each row's `k` best page numbers, filled up with -1, and their scores. Ties go by URL."""
        shape = len(matches.starts) - 1, k
        pages, scores = np.empty(shape, np.int32), np.empty(shape)
        pages.fill(-1)  # np.full takes as long as a short search
        scores.fill(np.nan)
        if 0 < k <= _INSERTION_LIMIT:
            kernels.best(self.store.all_numbers, self.store.segment_starts, matches[:], pages, scores)
        elif k:
            rows, found = np.repeat(np.arange(shape[0]), matches.counts), self.page_numbers(matches.slots)
            order = np.lexsort((found, -matches.scores, rows))
            ranks = np.arange(len(rows)) - matches.starts[rows]
            places, order = (rows[ranks < k], ranks[ranks < k]), order[ranks < k]
            pages[places], scores[places] = found[order], matches.scores[order]
        return pages, scores

    def occurrences(self, words: Sequence[str]) -> Ints:
        """How often each word occurs in the live pages, and in the pages that a name filter left out."""
        totals = np.zeros(len(words), np.int64)
        archives = [archive.number for archive in self.store.manifest.archives]
        places = self.look_up(words)[0].T
        for segment, numbers, terms in zip(self.store.segments, self.store.numbers, places, strict=True):
            totals[terms >= 0] += segment.occurrences(terms[terms >= 0], numbers >= 0, archives)
        return totals


def _addresses(segment: Segment, numbers: NDArray[np.int32]) -> list[tuple[int, int]]:
    """A segment's entry in `kernels.Segments`."""
    arrays = [*(segment.arrays[name] for name in kernels.Postings._fields[:-1]), numbers]
    if tuple(array.dtype for array in arrays) != kernels.TYPES:
        raise damaged(segment.path, "an array has the wrong type")
    return [(array.__array_interface__["data"][0], len(array)) for array in arrays]
