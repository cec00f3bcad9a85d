"""Sets of scored pages, many at a time, and the few operations that every query is made of."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.search import kernels
from indexer.search.kernels import Floats, Ints
from indexer.store.arrays import starts_of
from indexer.store.pages import PageStore
from indexer.store.segment import MAX_PAGES, NARROW_TOKENS, PAGE_BITS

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
        first, *others = (
            kernels.Postings(
                *(segment.arrays[name] for name in kernels.Postings._fields[:-2]),  # type: ignore[arg-type]
                numbers=numbers,
                all_live=bool(numbers.min(initial=0) >= 0),
            )
            for segment, numbers in zip(store.segments, store.numbers, strict=True)
        )
        self._segments = kernels.new_list(first)
        for segment in others:
            kernels.append(self._segments, segment)

    def look_up(self, words: Sequence[str]) -> tuple[NDArray[np.int32], Ints]:
        """Each word's term in each segment, and its number of pages."""
        terms = np.empty((len(words), len(self.store.segments)), np.int32)
        pages = np.zeros(len(words), np.int64)
        kernels.look_up(
            self._segments, np.frombuffer(" ".join([*words, ""]).encode(), np.uint8), terms, pages
        )
        return terms, pages

    def idf(self, pages: Ints | int) -> Floats:
        return np.log(len(self.store) / (pages + 1)) + 1  # type: ignore[no-any-return]

    def phrases(self, phrases: Sequence[Sequence[str]]) -> Phrases:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        numbered = [[numbers[word] for word in phrase] for phrase in phrases]
        terms, pages = self.look_up(list(numbers))
        sizes = [*pages.tolist(), 0]
        rarest = [min(phrase, key=sizes.__getitem__, default=-1) for phrase in numbered]
        return Phrases(
            starts_of(map(len, numbered)),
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
        narrowed = Matches.with_room(len(rows), matches.counts[rows].sum())
        kernels.narrow(
            self._segments, phrases[:4], matches[:], rows, wanted, exclude, self._average_length, narrowed[:]
        )
        return narrowed.trimmed()

    def unite(self, left: Matches, left_rows: Ints, right: Matches, right_rows: Ints) -> Matches:
        room = left.counts[left_rows].sum() + right.counts[right_rows].sum()
        united = Matches.with_room(len(left_rows), room)
        kernels.unite(left[:], left_rows, right[:], right_rows, united[:])
        return united.trimmed()

    def page_numbers(self, slots: Ints) -> NDArray[np.int32]:
        return self.store.all_numbers[self.store.segment_starts[slots >> PAGE_BITS] + (slots & MAX_PAGES)]

    def best(self, matches: Matches, k: int) -> tuple[NDArray[np.int32], Floats]:
        """Each row's `k` best page numbers, filled up with -1, and their scores. Ties go by URL."""
        shape = len(matches.starts) - 1, k
        pages, scores = np.full(shape, -1, np.int32), np.full(shape, np.nan)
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
            arrays = segment.arrays
            counts = arrays["occurrences"].astype(np.int64)
            if (numbers < 0).any():
                gone = np.flatnonzero(numbers[arrays["postings"]] < 0)
                units = arrays["position_starts"][gone + 1] - arrays["position_starts"][gone]
                wide = arrays["lengths"][arrays["postings"][gone]] > NARROW_TOKENS
                np.subtract.at(
                    counts, np.searchsorted(arrays["posting_starts"], gone, "right") - 1, units >> wide
                )
            counted = np.isin(arrays["tally_archives"], archives)
            np.add.at(counts, arrays["tally_terms"][counted], arrays["tally_counts"][counted])
            totals[terms >= 0] += counts[terms[terms >= 0]]
        return totals
