"""Each distinct name with what its records say of it, as sparse matrices with a row for each name."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from corpora.records import Record
from indexer.analysis import tokens
from indexer.errors import InputError
from indexer.scanner import scan
from indexer.store.arrays import starts_of

T = TypeVar("T")

COAUTHORS, AFFILIATIONS = "coauthors", "affiliations"
MAX_COAUTHORS = 100  # a record with more names says little about who knows whom, and has too many pairs


class Counts(NamedTuple):
    matrix: sparse.csr_array  # float32 counts, with a column for each label
    labels: Sequence[str]


def count_tokens(texts: Iterable[str]) -> Counts:
    """A row for each text, and a column for each token."""
    scanned = scan([text.encode(errors="replace") for text in texts])
    labels = scanned.term_bytes.tobytes().decode().split()
    return Counts(count_columns(scanned.token_starts, scanned.tokens, len(labels)), labels)


def count_columns(starts: NDArray[Any], columns: NDArray[Any], width: int) -> sparse.csr_array:
    """Row i counts the columns listed from `starts[i]` to `starts[i + 1]`."""
    entries = np.ones(len(columns), np.float32), columns.astype(np.int32), starts.astype(np.int32)
    matrix = sparse.csr_array(entries, shape=(len(starts) - 1, width))
    matrix.sum_duplicates()
    return matrix


def one_hot(columns: NDArray[Any], width: int | None = None) -> sparse.csr_array:
    """A row for each entry, with a 1 in its column; empty where that is -1."""
    width = int(columns.max(initial=-1)) + 1 if width is None else width
    return count_columns(np.append(0, np.cumsum(columns >= 0)), columns[columns >= 0], width)


class Profiles:
    """Names are numbered in order of first appearance, `extra_names` first.

    With `spelling`, the names that it maps to one string are pooled under that string.
    """

    def __init__(
        self,
        records: Sequence[Record] = (),
        extra_names: Iterable[str] = (),
        spelling: Callable[[str], str] = str,
    ) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        for name in extra_names:
            numbers[spelling(name)]
        given = [authorship.name for record in records for authorship in record.authorships]
        named = map(numbers.__getitem__, map(spelling, given))
        self.records = records
        self.authorship_names = np.fromiter(named, np.int64)  # by record, then by place on it
        self.authorship_starts = starts_of(len(record.authorships) for record in records)
        self.numbers = dict(numbers)
        self.names = list(numbers)
        self._memory: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.names)

    def renamed(self, names: list[str], numbers: NDArray[np.int64]) -> "Profiles":
        """The same records, with name i now `names[numbers[i]]`."""
        renamed = Profiles((), names)
        renamed.records, renamed.authorship_starts = self.records, self.authorship_starts
        renamed.authorship_names = numbers[self.authorship_names]
        return renamed

    def once(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Work that methods share, such as a name's windows. The key must hold all that the work depends on."""
        if key not in self._memory:
            self._memory[key] = compute()
        result: T = self._memory[key]
        return result

    @cached_property
    def on_records(self) -> sparse.csr_array:
        """(names, records): 1 where the name is on the record."""
        return count_columns(self.authorship_starts, self.authorship_names, len(self)).sign().T.tocsr()

    @cached_property
    def record_counts(self) -> NDArray[np.int64]:
        return np.diff(self.on_records.indptr).astype(np.int64)

    @cached_property
    def fields(self) -> list[str]:
        """The records' text fields."""
        return sorted({field for record in self.records for field in record.fields})

    @cached_property
    def years(self) -> NDArray[np.float64]:
        """By record; NaN where it has none."""
        return np.array([record.year for record in self.records], np.float64)

    def values(self, field: str) -> Counts:
        """How many of each name's records have each whole value: each venue, say, or each coauthor."""
        return self.once(("values", field), lambda: self._count(field, whole=True))

    def tokens(self, field: str) -> Counts:
        """How often each token occurs in a field of each name's records."""
        return self.once(("tokens", field), lambda: self._count(field, whole=False))

    def _count(self, field: str, whole: bool) -> Counts:
        if field == COAUTHORS:
            if not whole:
                spelled = count_tokens(self.names)
                return Counts(self.values(COAUTHORS).matrix @ spelled.matrix, spelled.labels)
            small = self.on_records @ sparse.diags_array(
                np.diff(self.authorship_starts) <= MAX_COAUTHORS, dtype="f"
            )
            together = small @ small.T
            return Counts((together - sparse.diags_array(together.diagonal())).tocsr(), self.names)
        if field == AFFILIATIONS:
            given = [one.affiliations for record in self.records for one in record.authorships]
            texts = [affiliation for affiliations in given for affiliation in affiliations]
            owners = np.repeat(self.authorship_names, list(map(len, given)))
            holders = one_hot(owners, len(self)).T.tocsr()
        else:
            texts, holders = [record.fields.get(field, "") for record in self.records], self.on_records
        counts = _count_values(texts) if whole else count_tokens(texts)
        return Counts(holders @ counts.matrix, counts.labels)

    def check_field(self, field: str) -> None:
        """For a field that a user named."""
        known = [*self.fields, COAUTHORS, AFFILIATIONS]
        if field not in known:
            raise InputError(f"the records have no field {field!r}; choose from {', '.join(known)}")


def _count_values(texts: Sequence[str]) -> Counts:
    """Values that differ only in case, accents or punctuation are one, labelled as it first appears."""
    firsts: dict[str, tuple[int, str]] = {}
    columns = {
        text: firsts.setdefault(folded, (len(firsts), text))[0]
        for text in dict.fromkeys(texts)
        if (folded := " ".join(tokens(text)))
    }
    listed = np.array([columns[text] for text in texts if text in columns], np.int64)
    matrix = count_columns(starts_of(text in columns for text in texts), listed, len(firsts))
    return Counts(matrix, [label for _, label in firsts.values()])
