"""Pages and pieces of them as bags of words over one vocabulary. Each page is read once."""

import re
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import SearchEngine
from linker.methods.sharing import once_for
from linker.methods.stop_words import STOP_WORDS
from linker.profiles import Counts, Profiles, count_tokens
from linker.vectors import with_values

_PAGES_AT_ONCE = 1000
# The period of an initial ends no sentence.
_SENTENCE_END = re.compile(r"[\n。！？.!?](?:(?<![.!?])|(?<=\w\w.)\s)")

Query = tuple[str, str]  # a name and a token


class Reader:
    """The vocabulary, which has no stop word, grows as texts are read; `widened` brings a matrix up to it."""

    def __init__(self, web: SearchEngine) -> None:
        self.web = web
        self.idf = np.empty(0)  # by word: log(1 + pages / pages that have it)
        self.background = np.empty(0)  # by word: its share of the crawl's tokens
        self.words: list[str] = []
        self._columns = dict.fromkeys(STOP_WORDS, -1)
        self._page_rows = np.full(web.page_count, -1)
        self._pages = sparse.csr_array((0, 0), dtype=np.float32)
        self._snippets: dict[tuple[int, Query], str] = {}

    @classmethod
    def shared(cls, profiles: Profiles, web: SearchEngine) -> "Reader":
        return once_for(profiles, web, "reader", lambda: cls(web))

    def bags(self, texts: Iterable[str]) -> sparse.csr_array:
        return self.adopt(count_tokens(texts))

    def adopt(self, counts: Counts, rows: NDArray[np.bool_] | None = None) -> sparse.csr_array:
        """Counts with their own labels, moved to this vocabulary. With `rows`, others are left empty."""
        matrix, labels = counts
        if rows is not None:
            matrix = where(matrix, np.repeat(rows, np.diff(matrix.indptr)))
        used = np.flatnonzero(np.bincount(matrix.indices, minlength=len(labels)))
        words = [labels[column] for column in used.tolist()]
        self._learn([word for word in words if word not in self._columns])
        columns = np.empty(len(labels), np.int32)
        columns[used] = [self._columns[word] for word in words]
        moved = columns[matrix.indices]
        entries = matrix.data * (moved >= 0), np.maximum(moved, 0), matrix.indptr.copy()
        bags = sparse.csr_array(entries, shape=(matrix.shape[0], len(self.words)))
        bags.eliminate_zeros()
        return bags

    def pages(self, pages: NDArray[np.integer]) -> sparse.csr_array:
        """A row for each of these distinct pages."""
        new = pages[self._page_rows[pages] < 0]
        if len(new):
            batches = np.array_split(new, 1 + len(new) // _PAGES_AT_ONCE)
            read = [self.bags(map(self.web.text, batch.tolist())) for batch in batches]
            self._page_rows[new] = self._pages.shape[0] + np.arange(len(new))
            self._pages = self.stacked([self._pages, *read])
        return self.widened(self._pages[self._page_rows[pages]])

    def sentences(self, pages: NDArray[np.integer]) -> tuple[sparse.csr_array, list[int]]:
        """A row for each sentence of these pages, and how many each page has."""
        split = [_SENTENCE_END.split(self.web.text(page)) for page in pages.tolist()]
        return self.bags(sentence for page in split for sentence in page), list(map(len, split))

    def snippets(self, asked: Iterable[tuple[int, Query]]) -> Mapping[tuple[int, Query], str]:
        """By page and query. They are made page by page, so that an engine can keep the page at hand."""
        for page, query in sorted(set(asked) - self._snippets.keys()):
            self._snippets[page, query] = self.web.snippet(page, query)
        return self._snippets

    def widened(self, bags: sparse.csr_array) -> sparse.csr_array:
        return sparse.csr_array(
            (bags.data, bags.indices, bags.indptr), shape=(bags.shape[0], len(self.words))
        )

    def stacked(self, parts: Sequence[sparse.csr_array]) -> sparse.csr_array:
        return sparse.vstack([self.widened(bags) for bags in parts], format="csr")

    def summed(self, parts: Sequence[sparse.csr_array]) -> sparse.csr_array:
        return sum(map(self.widened, parts[1:]), self.widened(parts[0]))

    def tf_idf(self, bags: sparse.csr_array) -> sparse.csr_array:
        return with_values(bags, bags.data * self.idf[bags.indices])

    def heaviest(self, bags: sparse.csr_array, n: int) -> sparse.csr_array:
        """Each row's `n` words of highest tf*idf, with their counts. Ties go to the first in the alphabet."""
        weights, keep = self.tf_idf(bags).data, np.ones(bags.nnz, np.bool_)
        for row in np.flatnonzero(np.diff(bags.indptr) > n).tolist():
            start, end = bags.indptr[row : row + 2]
            least = np.partition(weights[start:end], -n)[-n]
            keep[start:end] = weights[start:end] > least
            tied = start + np.flatnonzero(weights[start:end] == least)
            words = [self.words[column] for column in bags.indices[tied].tolist()]
            keep[tied[sorted(range(len(tied)), key=words.__getitem__)[: n - keep[start:end].sum()]]] = True
        return where(bags, keep)

    def _learn(self, words: list[str]) -> None:
        if words:
            self._columns.update((word, len(self.words) + place) for place, word in enumerate(words))
            self.words += words
            pages, occurrences = self.web.page_frequencies(words), self.web.occurrences(words)
            self.idf = np.append(self.idf, np.log1p(self.web.page_count / np.maximum(pages, 1)))
            shares = np.maximum(occurrences, 1) / max(self.web.token_count, 1)
            self.background = np.append(self.background, shares)


def where(matrix: sparse.csr_array, keep: NDArray[np.bool_]) -> sparse.csr_array:
    """Only the entries that `keep` marks."""
    kept = np.flatnonzero(keep)
    entries = matrix.data[kept], matrix.indices[kept], np.searchsorted(kept, matrix.indptr)
    return sparse.csr_array(entries, shape=matrix.shape)
