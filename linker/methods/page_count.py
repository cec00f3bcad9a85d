"""Page count: two names are alike when about as many pages hold each (thesis §3.2.3)."""

from dataclasses import dataclass

import numpy as np

from indexer.engine import SearchEngine
from linker.methods.base import Scores
from linker.methods.searching import Searches, SearchMethod


@dataclass(frozen=True)
class PageCount(SearchMethod):
    """1 over the difference between the two queries' page counts, and 1 if they are equal."""

    def compare(self, searches: Searches, web: SearchEngine) -> Scores:
        ours, theirs = searches.found.counts[searches.ours], searches.found.counts[searches.theirs]
        return np.where(ours + theirs > 0, 1 / np.maximum(abs(ours - theirs), 1), np.nan)
