"""Mention windows: two names are alike when the same words stand around them."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from indexer.engine import SearchEngine
from linker.methods.base import Pairs, Scores
from linker.methods.checks import check_range, needed
from linker.methods.contexts import WIDTH, name_contexts, name_mentions
from linker.vectors import cosines


def window_cosines(pairs: Pairs, web: SearchEngine, width: int = WIDTH) -> tuple[Scores, Scores, Scores]:
    """Windows against windows; the canonical name's against the candidate's records; and the reverse.

    Two names that pages cannot tell apart get no evidence: their windows agree only by their spelling.
    """
    contexts, ours, theirs = name_contexts(pairs.profiles, web, width), pairs.canonical, pairs.candidate
    blank = np.where(name_mentions(pairs.profiles, web).shared(ours, theirs), np.nan, 0)
    return (
        cosines(contexts.windows, ours, contexts.windows, theirs) + blank,
        cosines(contexts.windows, ours, contexts.records, theirs) + blank,
        cosines(contexts.windows, theirs, contexts.records, ours) + blank,
    )


@dataclass(frozen=True)
class MentionWindows:
    """The words within `width` characters of each name's mentions, against the other's and its `records`."""

    width: int = WIDTH
    records: bool = True

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check_range(self, "width", 10, 2000)

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        parts = np.stack(window_cosines(pairs, needed(web), self.width)[: 3 if self.records else 1])
        return np.where(np.isnan(parts).all(axis=0), np.nan, np.nansum(parts, axis=0) / len(parts)).round(6)
