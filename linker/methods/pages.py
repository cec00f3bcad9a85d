"""Page similarity: two names are alike when their top pages read alike (thesis §3.2.3)."""

from dataclasses import dataclass

import numpy as np

from indexer.engine import SearchEngine
from linker.methods.base import Scores
from linker.methods.checks import check_range
from linker.methods.documents import Document, Results, WholePages
from linker.methods.reading import Reader
from linker.methods.searching import MAX_K, Searches, SearchMethod
from linker.methods.similarities import Cosine, Similarity
from linker.registry import part
from linker.vectors import Rows

_PAGES_AT_ONCE = 25_000  # in all the documents that are held together


@dataclass(frozen=True)
class PageSimilarity(SearchMethod):
    """The `similarity` of two virtual documents, each made from a name's top `k` pages."""

    document: Document = part("document", WholePages())
    similarity: Similarity = part("similarity", Cosine())
    k: int = 10

    def __post_init__(self) -> None:
        check_range(self, "k", 1, MAX_K)

    @property
    def depth(self) -> int:
        return self.k

    def compare(self, searches: Searches, web: SearchEngine) -> Scores:
        pages, counts = searches.found.pages, searches.found.counts
        live = np.flatnonzero((counts[searches.ours] > 0) & (counts[searches.theirs] > 0))
        stand_ins = np.arange(len(pages))  # by query: the first that gets the same document
        if self.document.by_pages_alone:
            _, firsts, kinds = np.unique(pages, axis=0, return_index=True, return_inverse=True)
            stand_ins = firsts[kinds.ravel()]
        keys = stand_ins[searches.ours[live]] * len(pages) + stand_ins[searches.theirs[live]]
        keys, places = np.unique(keys, return_inverse=True)
        scores = np.full(len(searches.ours), np.nan)
        if len(live):
            reader = Reader.shared(searches.profiles, web)
            scores[live] = self._compare(np.stack(np.divmod(keys, len(pages))), searches, reader)[places]
        return scores

    def _compare(self, sides: Rows, searches: Searches, reader: Reader) -> Scores:
        """`sides` has two rows: the canonical names' queries and the candidates'."""
        queries, rows = np.unique(sides.ravel(), return_inverse=True)
        pages = searches.found.pages[queries]
        if np.count_nonzero(pages >= 0) > _PAGES_AT_ONCE:
            wider = max(sides, key=lambda side: len(np.unique(side)))
            scores = np.empty(len(wider))
            for half in np.array_split(np.argsort(wider, kind="stable"), 2):
                scores[half] = self._compare(sides[:, half], searches, reader)
            return scores
        asked = [searches.queries[query] for query in queries.tolist()]
        bags = self.document.make(Results(pages, asked, searches.names[queries], searches.profiles), reader)
        bags.sum_duplicates()  # now, or SciPy would reorder the entries in the middle of a formula
        ours, theirs = rows.reshape(2, -1)
        sizes = np.diff(bags.indptr)
        full = (sizes[ours] > 0) & (sizes[theirs] > 0)
        scores = np.full(len(ours), np.nan)
        scores[full] = self.similarity.compare(bags, ours[full], theirs[full], reader)
        # The order of the vocabulary, and so of each sum, depends on which pages were read first.
        return scores.astype(np.float32).astype(np.float64)
