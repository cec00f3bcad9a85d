"""Mention windows: two names are alike when the same words and names stand around them."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import SearchEngine
from linker.methods.base import Pairs, Scores
from linker.methods.checks import check_range, needed
from linker.methods.contexts import WIDTH, name_contexts, name_mentions
from linker.methods.items import loose_coauthors, loose_names, without
from linker.methods.neighbours import listed_together
from linker.methods.sharing import once_for
from linker.vectors import cosines, dots, idf, weighted

# On 314 split names of the ACL Anthology, each of these two adds about .02 to P=R@k.
_NEIGHBOURS = 0.5  # the weight of whole names in lists, against 1 for single words
_TOGETHER = 0.2  # what is left of the score of two names that stand in one list, and so are two people

Three = tuple[Scores, Scores, Scores]


def window_cosines(pairs: Pairs, web: SearchEngine, width: int = WIDTH) -> Three:
    """Windows against windows; the canonical name's against the candidate's records; and the reverse."""
    contexts = name_contexts(pairs.profiles, web, width, np.concatenate([pairs.canonical, pairs.candidate]))
    return _three_ways(pairs, web, contexts.windows, contexts.records)


def neighbour_cosines(pairs: Pairs, web: SearchEngine) -> Three:
    """As `window_cosines`, for the names that pages list beside each name, and its coauthors."""
    profiles, loose = pairs.profiles, loose_names(pairs.profiles)

    def weigh() -> tuple[sparse.csr_array, sparse.csr_array]:
        listed, coauthors = without(listed_together(profiles, web) @ loose, loose), loose_coauthors(profiles)
        weights = idf(listed + coauthors)
        return weighted(listed, weights), weighted(coauthors, weights)

    return _three_ways(pairs, web, *once_for(profiles, web, "neighbour vectors", weigh))


def in_one_list(pairs: Pairs, web: SearchEngine | None) -> NDArray[np.bool_]:
    """Whether one record, or one list of names on a page, has both names."""
    on = pairs.profiles.on_records
    together = dots(on, pairs.canonical, on, pairs.candidate) > 0
    if web is not None and len(pairs):
        together |= listed_together(pairs.profiles, web)[pairs.canonical, pairs.candidate] > 0
    return together


def _three_ways(pairs: Pairs, web: SearchEngine, pages: sparse.csr_array, records: sparse.csr_array) -> Three:
    """Two names that pages cannot tell apart get no evidence: their windows agree only by their spelling."""
    ours, theirs = pairs.canonical, pairs.candidate
    blank = np.where(name_mentions(pairs.profiles, web).shared(ours, theirs), np.nan, 0)
    return (
        cosines(pages, ours, pages, theirs) + blank,
        cosines(pages, ours, records, theirs) + blank,
        cosines(pages, theirs, records, ours) + blank,
    )


@dataclass(frozen=True)
class MentionWindows:
    """The words and names around each name's mentions, against the other's and against its `records`."""

    width: int = WIDTH
    records: bool = True

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = True
    reads_mentions: ClassVar[bool] = True  # so that `rank` has its workers find them

    def __post_init__(self) -> None:
        check_range(self, "width", 10, 2000)

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        ways = 3 if self.records else 1
        words = np.stack(window_cosines(pairs, needed(web), self.width)[:ways])
        names = np.stack(neighbour_cosines(pairs, needed(web))[:ways])
        mean = (np.nansum(words, axis=0) + _NEIGHBOURS * np.nansum(names, axis=0)) / (
            ways * (1 + _NEIGHBOURS)
        )
        known = ~np.isnan([*words, *names]).all(axis=0)
        return np.where(known, mean * np.where(in_one_list(pairs, web), _TOGETHER, 1), np.nan).round(6)
