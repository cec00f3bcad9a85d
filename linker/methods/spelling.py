"""Spelling alone: the plain baseline that says how much of a benchmark needs no other evidence."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from indexer.analysis import tokens
from indexer.engine import SearchEngine
from indexer.search.name_order import natural_order
from indexer.store.arrays import starts_of
from linker.methods.base import Pairs, Scores
from linker.methods.items import grouping
from linker.profiles import count_columns
from linker.vectors import jaccards

_FIRST_LETTER = 1 / 6


@dataclass(frozen=True)
class Spelling:
    """The Jaccard overlap of the names' letter trigrams, with a little more if they start with one letter."""

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = False

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        names, places = np.unique([pairs.canonical, pairs.candidate], return_inverse=True)
        ours, theirs = places.reshape(2, -1)
        texts = [
            f" {' '.join(tokens(natural_order(pairs.profiles.names[name])))} " for name in names.tolist()
        ]
        listed = grouping(text[at : at + 3] for text in texts for at in range(len(text) - 2))
        trigrams = count_columns(starts_of(len(text) - 2 for text in texts), listed.indices, listed.shape[1])
        firsts = np.array([text[1] for text in texts])
        overlap = jaccards(trigrams, ours, trigrams, theirs)
        return ((1 - _FIRST_LETTER) * overlap + _FIRST_LETTER * (firsts[ours] == firsts[theirs])).round(6)
