"""The thesis's two queries for a pair: each name with the canonical name's token (§3.2.2)."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.engine import Found, Operator, SearchEngine
from indexer.search.name_order import natural_order
from indexer.store.arrays import ranges, starts_of
from linker.methods.base import Pairs, Scores
from linker.methods.checks import needed
from linker.methods.sharing import once_for
from linker.methods.tokens import TfIdfToken, TokenChoice
from linker.profiles import Profiles
from linker.registry import part
from linker.vectors import Rows

MAX_K = 1000


class Searches(NamedTuple):
    """Distinct queries with their results, and the comparisons to be made between them."""

    profiles: Profiles
    names: Rows  # by query: the name's number
    queries: list[tuple[str, str]]  # by query: the name as it was searched, and the token
    found: Found  # by query
    ours: Rows  # by comparison: the canonical name's query
    theirs: Rows  # by comparison: the candidate's query
    pairs: Rows  # by comparison: its pair; a pair has one for each token


@dataclass(frozen=True)
class SearchMethod:
    """A method that compares two results. With several tokens, it averages those that gave evidence.

    `as_written` is for names that are not people's: a comma in them does not mean "Surname, Given".
    """

    token: TokenChoice = part("token", TfIdfToken())
    operator: Operator = "and"
    as_written: bool = False

    symmetric: ClassVar[bool] = False
    needs_web: ClassVar[bool] = True

    @property
    def depth(self) -> int:
        """How many of the top results `compare` looks at."""
        return 0

    def compare(self, searches: Searches, web: SearchEngine) -> Scores:
        """A score for each comparison."""
        raise NotImplementedError

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        searches = self.search(pairs, needed(web))
        scores = self.compare(searches, needed(web))
        owners = searches.pairs[~np.isnan(scores)]
        counts = np.bincount(owners, minlength=len(pairs))
        return np.bincount(owners, scores[~np.isnan(scores)], len(pairs)) / np.where(counts, counts, np.nan)

    def search(self, pairs: Pairs, web: SearchEngine) -> Searches:
        """Only the queries that no method has yet made for these profiles reach the engine."""
        profiles = pairs.profiles
        canonicals, rows = np.unique(pairs.canonical, return_inverse=True)
        chosen = self.token.choose(profiles, canonicals, web)
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        listed = np.array([numbers[token] for tokens in chosen for token in tokens], np.int64)
        starts = starts_of(map(len, chosen))
        sizes = np.diff(starts)[rows]
        owners, tokens = np.repeat(np.arange(len(pairs)), sizes), listed[ranges(starts[rows], sizes)]
        sides = np.stack([pairs.canonical[owners], pairs.candidate[owners]])
        keys, places = np.unique((tokens * len(profiles) + sides).ravel(), return_inverse=True)
        words, (tokens, names) = list(numbers), np.divmod(keys, max(len(profiles), 1))
        write = str if self.as_written else natural_order
        queries = [
            (write(profiles.names[name]), words[token])
            for name, token in zip(names.tolist(), tokens.tolist(), strict=True)
        ]
        results = once_for(
            profiles, web, ("results", self.operator, self.depth), lambda: _Results(self.depth)
        )
        found = results.get(queries, self.operator, web)
        return Searches(profiles, names, queries, found, places[: len(owners)], places[len(owners) :], owners)


class _Results:
    """The results of every query so far."""

    def __init__(self, k: int) -> None:
        self._k = k
        self._rows: dict[tuple[str, str], int] = {}
        pages: NDArray[np.int32] = np.empty((0, k), np.int32)
        self._found = Found(np.empty(0, np.int64), pages, np.empty((0, k)), pages)

    def get(self, queries: list[tuple[str, str]], operator: Operator, web: SearchEngine) -> Found:
        if new := [query for query in dict.fromkeys(queries) if query not in self._rows]:
            found = web.search_many([name for name, _ in new], [token for _, token in new], operator, self._k)
            columns: Any = zip(self._found, found, strict=True)
            self._found = Found._make(np.concatenate(both) for both in columns)
            self._rows.update(zip(new, range(len(self._rows), len(self._found.counts)), strict=True))
        rows = np.fromiter(map(self._rows.__getitem__, queries), np.int64, len(queries))
        return Found._make(array[rows] for array in self._found)
