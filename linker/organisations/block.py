"""The pairs worth scoring: each name's nearest others by words, by letters, and as an acronym."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.store.arrays import ranges
from indexer.workers import Workers
from linker.blocking import Ints
from linker.nearest import nearest
from linker.organisations.names import EVENT, Names
from linker.organisations.parsing import EDITION, Role
from linker.vectors import unit_rows

Groups = tuple[Ints, Ints] | None

BY_WORDS, BY_LETTERS, BY_INITIALS = 8, 5, 8  # neighbours a name
MAX_ACRONYM = 12  # letters
_WORTH_WORKERS = 40_000  # names
_GRAM_COLUMNS = 1_048_573  # a prime


class Vectors:
    """Sparse views of names, with a row for each."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.uses, self.words = names.arrays.uses, names.arrays.words

    @cached_property
    def compact(self) -> NDArray[np.object_]:
        """The skeletons of each name's main words, run together."""
        return np.array(self.names.joined(self.names.skeletons), object)

    @cached_property
    def word_counts(self) -> Ints:
        return self._count(self.uses["role"] == Role.MAIN)

    @cached_property
    def has_legal_form(self) -> NDArray[np.bool_]:
        return self._count(self.uses["role"] == Role.LEGAL) > 0

    @cached_property
    def without_editions(self) -> list[str]:
        """Each name as written, but "ACL" for "Proc. ACL 2019"."""
        editions = self._count(self.uses["role"] == Role.EDITION)
        return [
            EDITION.sub("", name) if has else name
            for name, has in zip(self.names.names, editions, strict=True)
        ]

    def in_order(self, ones: Ints, others: Ints) -> tuple[Ints, Ints]:
        """Each pair in alphabetical order, so that it is aligned in one way however it is given."""
        swap = self._ranks[ones] > self._ranks[others]
        return np.where(swap, others, ones), np.where(swap, ones, others)

    @cached_property
    def _ranks(self) -> Ints:
        return np.argsort(sorted(range(len(self.names.names)), key=self.names.names.__getitem__))

    def _count(self, uses: NDArray[np.bool_]) -> Ints:
        return np.bincount(self.names.owners[uses], minlength=len(self.names.names))

    @cached_property
    def terms(self) -> sparse.csr_array:
        kept = np.flatnonzero(self.uses["role"] <= Role.ASIDE)
        words = self.uses["word"][kept]
        weights = self.words["weight"][words] * np.where(self.uses["role"][kept] == Role.MAIN, 1, 0.5)
        senses = self.words["senses"][words]
        use, place = np.nonzero(senses >= 0)
        values = weights[use] * np.where(place == 0, 1, 0.5)
        return self._matrix(
            self.names.owners[kept][use], senses[use, place], values, senses.max(initial=0) + 1
        )

    @cached_property
    def grams(self) -> sparse.csr_array:
        """Each four letters of the compact name, and the starts of its words, which abbreviations keep."""
        rows, codes = _grams([f" {text} " for text in self.compact], 4)
        main = self.uses["role"] == Role.MAIN
        heads = np.array([int.from_bytes(text[:3].encode()) for text in self.names.skeletons], np.int64)
        rows = np.concatenate([rows, self.names.owners[main]])
        codes = np.concatenate([codes, heads[self.uses["word"][main]]])
        grams = self._matrix(rows, codes % _GRAM_COLUMNS, np.ones(len(rows)), _GRAM_COLUMNS)
        grams.data *= np.log1p((grams.shape[0] + 1000) / np.maximum(np.bincount(grams.indices), 1))[
            grams.indices
        ]
        return unit_rows(grams)

    @cached_property
    def acronyms(self) -> NDArray[np.object_]:
        """The letters of each name that may be an acronym, else ""."""
        letters = np.array(self.names.joined(self.names.plain), object)
        sizes = np.fromiter(map(len, letters), np.int64)
        capitals = self._count((self.uses["role"] == Role.MAIN) & self.uses["capitals"]) > 0
        short = (self.word_counts == 1) | ((self.word_counts <= 3) & capitals)
        return np.where(short & (sizes > 1) & (sizes <= MAX_ACRONYM), letters, "")

    @cached_property
    def spelled(self) -> sparse.csr_array:
        """Runs of letters in each acronym."""
        return self._runs([f" {text} " if text else "" for text in self.acronyms])

    @cached_property
    def initials(self) -> sparse.csr_array:
        """Runs of letters in the acronyms that a name of several words most likely has."""
        plain, events = self.names.plain, self.words["type"] == EVENT
        several = self.word_counts > 1
        firsts = [text[0] for text in plain]
        forms = [
            self.names.joined(firsts),
            self.names.joined(["" if event else first for first, event in zip(firsts, events, strict=True)]),
            self.names.joined([text[:3] for text in plain]),
        ]
        whole, topic, syllables = (
            self._runs([f" {text} " if kept else "" for text, kept in zip(form, several, strict=True)])
            for form in forms
        )
        return unit_rows(whole + topic + syllables)

    def _runs(self, texts: list[str]) -> sparse.csr_array:
        rows, codes = np.concatenate([_grams(texts, size) for size in (2, 3, 4)], axis=1)
        return self._matrix(rows, codes % _GRAM_COLUMNS, np.ones(len(rows)), _GRAM_COLUMNS)

    def _matrix(
        self, rows: Ints, columns: NDArray[Any], values: NDArray[Any], width: int
    ) -> sparse.csr_array:
        entries = values.astype(np.float32), (rows.astype(np.int32), columns.astype(np.int32))
        return unit_rows(sparse.csr_array(entries, shape=(len(self.names.names), width)))


def propose(
    vectors: Vectors, asked: Ints, offered: Ints, groups: Groups, workers: Workers
) -> tuple[Ints, Ints]:
    """Places in `asked` and in `offered`, which list names. With `groups`, only within a group."""
    searches = [
        (vectors.terms, vectors.terms, BY_WORDS),
        (vectors.grams, vectors.grams, BY_LETTERS),
        (vectors.spelled, vectors.initials, BY_INITIALS),
        (vectors.initials, vectors.spelled, 2),
    ]
    tasks = ((ours[asked], theirs[offered], k, groups) for ours, theirs, k in searches)
    found = (workers if len(asked) >= _WORTH_WORKERS else Workers(1)).map(nearest, tasks)
    ones, others = np.concatenate([search[:2] for search in found], axis=1)
    return ones, others


def _grams(texts: list[str], size: int) -> tuple[Ints, Ints]:
    """For each run of `size` letters: its text's number, and the letters as one number."""
    letters = np.frombuffer("".join(texts).encode(), np.uint8)
    lengths = np.array(list(map(len, texts)), np.int64)
    counts = np.maximum(lengths - size + 1, 0)
    starts = ranges(np.cumsum(lengths) - lengths, counts)
    codes = np.ones(len(starts), np.int64)
    for step in range(size):
        codes = codes << 8 | letters[starts + step]
    return np.repeat(np.arange(len(texts)), counts), codes
