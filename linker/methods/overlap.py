"""Host and URL overlap: two names are alike when the same sites come up for both (thesis §3.2.3)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import SearchEngine
from indexer.store.arrays import starts_of
from linker.methods.base import Scores
from linker.methods.checks import check_range
from linker.methods.searching import MAX_K, Searches, SearchMethod
from linker.profiles import count_columns
from linker.vectors import jaccards


def inverse_host_frequencies(web: SearchEngine) -> NDArray[np.float64]:
    """By host: log2((max f + 1) / (f + 1)) + 1, where f is a host's number of pages in the crawl."""
    pages = np.bincount(web.page_hosts)
    return np.log2((pages.max(initial=0) + 1) / (pages + 1)) + 1


def count_results(results: NDArray[np.int32], width: int) -> sparse.csr_array:
    """A row for each query, which counts the pages or hosts in its top k."""
    return count_columns(starts_of((results >= 0).sum(axis=1)), results[results >= 0], width)


@dataclass(frozen=True)
class HostOverlap(SearchMethod):
    """Jaccard overlap of the hosts in each name's top `k` results. With `ihf`, small hosts weigh more."""

    k: int = 10
    ihf: bool = False

    def __post_init__(self) -> None:
        check_range(self, "k", 1, MAX_K)

    @property
    def depth(self) -> int:
        return self.k

    def compare(self, searches: Searches, web: SearchEngine) -> Scores:
        return self._overlap(searches, searches.found.hosts, inverse_host_frequencies(web))

    def _overlap(
        self, searches: Searches, results: NDArray[np.int32], weights: NDArray[np.float64]
    ) -> Scores:
        sets = count_results(results, len(weights))
        return jaccards(sets, searches.ours, sets, searches.theirs, weights if self.ihf else None).round(6)


@dataclass(frozen=True)
class UrlOverlap(HostOverlap):
    """Jaccard overlap of the URLs in each name's top `k` results. With `ihf`, small hosts' weigh more."""

    def compare(self, searches: Searches, web: SearchEngine) -> Scores:
        return self._overlap(searches, searches.found.pages, inverse_host_frequencies(web)[web.page_hosts])
