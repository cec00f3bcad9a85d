"""What the other columns of two lists say of a pair of rows. How much each counts is read off the lists.

A column's weight is Fellegi and Sunter's: the log of how often matches agree so far, over how often any two
rows do. So a country that matches always share rules others out, and a column of notes counts for nothing.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpora.cells import column_key
from corpora.records import Record
from indexer.analysis import tokens
from linker.blocking import Ints
from linker.profiles import count_tokens
from linker.vectors import dots, idf, weighted

Floats = NDArray[np.float64]
Levels = NDArray[np.int8]

DIFFERENT, PARTLY, MOSTLY, EQUAL, MISSING = range(5)
LEVEL_WORDS = "differs", "partly agrees", "mostly agrees", "agrees", ""

# What is expected of each level before any row is seen, in rows: lists of a few rows have little else.
_AMONG_MATCHES = 6 * np.array([0.06, 0.06, 0.13, 0.75])
_AMONG_ANY = 10 * np.array([0.9, 0.04, 0.02, 0.04])
# Rows with similar names agree more often than any two rows do. Fitted on countries: 0.41 to 0.45.
_AGREEMENT_SHARE = 0.45
_FLOOR = -6.0
_IDENTIFIER_WEIGHT = 12.0
_IDENTIFIERS = """email emailaddress mail ror rorid isni viaf wikidata qid grid gridid ringgold lei issn
    duns vat gnd scopusid researcherid"""
_PLACEHOLDERS = {"", "n a", "none", "null", "nan", "unknown", "not available"}
_RANDOM_PAIRS = 50_000
MAX_HOLDERS = 3  # right rows with one value, for it to bring rows together whatever their names


class Column:
    """One column of both lists. Rows are numbered through the left list and then the right one."""

    def __init__(self, name: str, texts: Sequence[str], left_rows: int, identifies: bool = False) -> None:
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        folded = {text: " ".join(tokens(text)) for text in dict.fromkeys(texts)}
        codes = {text: -1 if value in _PLACEHOLDERS else numbers[value] for text, value in folded.items()}
        self.name, self.texts, self.left_rows, self.identifies = name, texts, left_rows, identifies
        self.labels = list(numbers)  # by value
        self.values = np.array([codes[text] for text in texts], np.int64)  # by row; -1 is an empty cell
        self.left, self.right = self.values[:left_rows], self.values[left_rows:]
        self.holders = np.bincount(
            self.right[self.right >= 0], minlength=len(numbers)
        )  # right rows, by value

    @property
    def is_category(self) -> bool:
        """Whether it has few values, as countries and types do."""
        return bool(1 < np.count_nonzero(self.holders) <= min(self.holders.sum() / 4, 5000))

    @cached_property
    def words(self) -> sparse.csr_array:
        """By value, and last an empty row for the value -1."""
        counts = count_tokens([*self.labels, ""]).matrix.sign()
        return weighted(counts, idf(counts))

    def levels(self, lefts: Ints, rights: Ints) -> Levels:
        ours, theirs = self.values[lefts], self.values[rights]
        levels = np.where(ours == theirs, EQUAL, DIFFERENT).astype(np.int8)
        if not self.identifies:
            sizes = self.words.multiply(self.words).sum(axis=1)
            unequal = np.flatnonzero((ours != theirs) & (ours >= 0) & (theirs >= 0))
            ones, others = ours[unequal], theirs[unequal]
            contained = dots(self.words, ones, self.words, others) / np.minimum(sizes[ones], sizes[others])
            levels[unequal] = np.digitize(contained, [0.4, 0.8])
        levels[(ours < 0) | (theirs < 0)] = MISSING
        return levels

    def weights(self, rights: Ints, levels: Levels, matched: Floats) -> Floats:
        """Log-odds by pair, given each pair's chance of being a match."""
        matches = np.bincount(levels, matched, MISSING + 1)[:MISSING] + _AMONG_MATCHES
        matches /= matches.sum()
        by_level = np.log(matches / self._chance_levels)
        if not np.isin(levels, [PARTLY, MOSTLY, EQUAL]).any() and not self.identifies:
            return np.zeros(len(levels))  # the lists use it for different things, or write it differently
        weights = np.append(np.maximum.accumulate(by_level), 0)[levels]
        equal = np.flatnonzero(levels == EQUAL)
        holders = self.holders[self.values[rights[equal]]]
        if by_level[EQUAL] > 0:  # a rare value says more than a common one
            weights[equal] = np.maximum(np.log(matches[EQUAL] * (self.holders.sum() + 20) / holders), 0)
        weights = np.where(weights > 0, weights * _AGREEMENT_SHARE, np.maximum(weights, _FLOOR))
        weights[equal[self.singles_out(rights[equal])]] = _IDENTIFIER_WEIGHT
        return weights

    def singles_out(self, rights: Ints) -> NDArray[np.bool_]:
        """Whether a row's value is an identifier. One that many rows have is a placeholder or an office's."""
        return self.identifies & (self.holders[self.values[rights]] <= MAX_HOLDERS)

    @cached_property
    def _chance_levels(self) -> Floats:
        """The share of each level among any two rows that have a value. Row order plays no part."""
        order = np.argsort(np.argsort(self.labels))
        filled = [np.flatnonzero(self.left >= 0), self.left_rows + np.flatnonzero(self.right >= 0)]
        random = np.random.default_rng(0)
        drawn = (random.choice(rows[np.argsort(order[self.values[rows]])], _RANDOM_PAIRS) for rows in filled)
        shares = np.bincount(self.levels(*drawn), minlength=MISSING) / _RANDOM_PAIRS
        counts = shares * max(map(len, filled)) + _AMONG_ANY
        return counts / counts.sum()


def shared_columns(records: Sequence[Record], left_rows: int) -> list[Column]:
    """The columns that both lists fill in, whatever the case and spacing of their headings."""
    cells: dict[str, list[str]] = defaultdict(lambda: [""] * len(records))
    identifiers = set(_IDENTIFIERS.split())
    for row, record in enumerate(records):
        for heading, text in _cells(record):
            cells[heading][row] = text
        identifiers.update(scheme for one in record.authorships for scheme, _ in one.identifiers)
    merged: dict[str, tuple[str, list[str]]] = {}
    for heading, texts in cells.items():
        name, others = merged.get(column_key(heading), (heading, texts))
        merged[column_key(heading)] = name, [text or other for text, other in zip(texts, others, strict=True)]
    columns = (
        Column(name, texts, left_rows, not identifiers.isdisjoint([name, key]))
        for key, (name, texts) in sorted(merged.items())
        if any(texts[:left_rows]) and any(texts[left_rows:])
    )
    return [column for column in columns if column.left.max() >= 0 and column.right.max() >= 0]


def _cells(record: Record) -> Iterator[tuple[str, str]]:
    yield from record.fields.items()
    if record.year is not None:
        yield "year", str(record.year)
    for authorship in record.authorships:
        yield from authorship.identifiers
        if authorship.affiliations:
            yield "affiliation", "; ".join(authorship.affiliations)
