"""Representative tokens: the words of a name's records that are searched beside it (thesis §3.2.1)."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import xlogy

from indexer import analysis
from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.search.name_order import natural_order
from linker.methods.checks import check_range
from linker.methods.items import all_fields
from linker.methods.sharing import once_for
from linker.methods.stop_words import STOP_WORDS
from linker.profiles import Profiles
from linker.vectors import Rows, idf

Weights = NDArray[np.float64]

_TITLE = "title"


class TokenChoice(Protocol):
    def choose(self, profiles: Profiles, names: Rows, web: SearchEngine) -> list[list[str]]:
        """For each name, its tokens, best first. A name with none gets no evidence."""


@dataclass(frozen=True)
class NoToken:
    """No token: each name is searched alone."""

    def choose(self, profiles: Profiles, names: Rows, web: SearchEngine) -> list[list[str]]:
        return [[""] for _ in names]


@dataclass(frozen=True)
class _Entries:
    """An entry for each token of each name that is being asked about."""

    profiles: Profiles
    matrix: sparse.csr_array  # (all names, tokens)
    labels: Sequence[str]
    names: Rows
    columns: Rows
    counts: Weights

    def table(self) -> tuple[Weights, Weights, Weights, Weights]:
        """Occurrences of the token and of other tokens: first with this name, then with all other names."""
        a = self.counts
        b = self.matrix.sum(axis=1, dtype=np.float64)[self.names] - a
        c = self.matrix.sum(axis=0, dtype=np.float64)[self.columns] - a
        return a, b, c, self.matrix.sum(dtype=np.float64) - a - b - c


@dataclass(frozen=True)
class _BestTokens:
    """The `n` heaviest tokens of a field. Ties go to the higher tf*idf, then to the first in the alphabet."""

    field: str = _TITLE
    n: int = 1

    def __post_init__(self) -> None:
        check_range(self, "n", 1, 100)

    def weigh(self, entries: _Entries, web: SearchEngine) -> Weights:
        raise NotImplementedError

    def choose(self, profiles: Profiles, names: Rows, web: SearchEngine) -> list[list[str]]:
        if self.field == _TITLE and _TITLE not in profiles.fields:
            raise InputError(
                "the records have no titles to take a token from; give the method token=none, "
                f"or token=tfidf(field=FIELD) with one of {', '.join(all_fields(profiles))}"
            )
        profiles.check_field(self.field)
        chosen: dict[int, list[str]] = once_for(profiles, web, self, dict)
        if new := [name for name in dict.fromkeys(names.tolist()) if name not in chosen]:
            entries = self._entries(profiles, np.array(new))
            words = [entries.labels[column] for column in entries.columns.tolist()]
            order = np.lexsort((np.array(words), -_tf_idf(entries), -self.weigh(entries, web)))
            chosen.update({name: [] for name in new})
            for entry, name in zip(order.tolist(), entries.names[order].tolist(), strict=True):
                if len(chosen[name]) < self.n:
                    chosen[name].append(words[entry])
        return [chosen[name] for name in names.tolist()]

    def _entries(self, profiles: Profiles, names: Rows) -> _Entries:
        """Stop words, initials and the name's own words are left out."""
        matrix, labels = profiles.tokens(self.field)
        held = matrix[names].tocoo()
        own = [set(analysis.tokens(profiles.names[name])) for name in names.tolist()]
        words = (labels[column] for column in held.col.tolist())
        keep = [
            word not in STOP_WORDS and word not in own[row] and (len(word) > 1 or not word.isascii())
            for row, word in zip(held.row.tolist(), words, strict=True)
        ]
        kept = np.flatnonzero(keep)
        return _Entries(
            profiles, matrix, labels, names[held.row[kept]], held.col[kept], held.data[kept].astype(float)
        )


def _tf_idf(entries: _Entries) -> Weights:
    return entries.counts * idf(entries.matrix)[entries.columns]


@dataclass(frozen=True)
class TfToken(_BestTokens):
    """The most frequent tokens of a field of the name's records."""

    def weigh(self, entries: _Entries, web: SearchEngine) -> Weights:
        return entries.counts


@dataclass(frozen=True)
class TfIdfToken(_BestTokens):
    """The tokens that are frequent with this name and rare among names."""

    def weigh(self, entries: _Entries, web: SearchEngine) -> Weights:
        return _tf_idf(entries)


@dataclass(frozen=True)
class WebTfIdfToken(_BestTokens):
    """w_tf*idf: the tokens with the largest share of their pages that also hold the name."""

    def weigh(self, entries: _Entries, web: SearchEngine) -> Weights:
        written = {name: natural_order(entries.profiles.names[name]) for name in set(entries.names.tolist())}
        words = [entries.labels[column] for column in entries.columns.tolist()]
        together = web.search_many([written[name] for name in entries.names.tolist()], words, k=0).counts
        return together / np.maximum(web.page_frequencies(words), 1)


@dataclass(frozen=True)
class InformationGainToken(_BestTokens):
    """The tokens that say most about whether a word came from this name's records."""

    def weigh(self, entries: _Entries, web: SearchEngine) -> Weights:
        a, b, c, d = entries.table()
        total = a + b + c + d
        cells = sum(xlogy(count, count) for count in (a, b, c, d, total))
        margins = sum(xlogy(count, count) for count in (a + b, c + d, a + c, b + d))
        return np.sign(a * d - b * c) * (cells - margins) / total


@dataclass(frozen=True)
class ChiSquareToken(_BestTokens):
    """The tokens that are most in excess in this name's records, by Pearson's chi-square."""

    def weigh(self, entries: _Entries, web: SearchEngine) -> Weights:
        a, b, c, d = entries.table()
        excess = a * d - b * c
        return (a + b + c + d) * excess * abs(excess) / np.maximum((a + b) * (c + d) * (a + c) * (b + d), 1)
