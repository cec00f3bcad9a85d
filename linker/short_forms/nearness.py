"""How near a long form's words stand to a short form on pages."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import SearchEngine
from indexer.store.arrays import ranges, starts_of
from linker.adaptive.ranking import Ranking
from linker.nearest import nearest
from linker.profiles import count_columns, count_tokens
from linker.short_forms.forms import Forms
from linker.short_forms.places import Place, places_on, read_pages
from linker.short_forms.spelling import ASIDE, CONTENT, LINKING, Word
from linker.vectors import Rows, dots, idf, weighted

# With their weights before training. A share is of the long form's words, by their rarity in the list.
NEARNESS = {
    "best share nearby": 2.0,
    "best share beside": 2.0,
    "mean share nearby": 2.0,
    "rarity found": 1.0,
    "all words nearby": 1.0,
    "pages with both": 0.5,
}
PAGES = 12  # of the short form's own top pages
ASKED_FOR = 4  # long forms, the best by their letters, that are searched for together with the short form
_PAGES_WITH_BOTH, _PLACES_ON_A_PAGE, _OFFERED_BY_A_PLACE = 2, 3, 2
_BESIDE = 80  # characters, within the line


class Near(NamedTuple):
    """An entry for each pair, by short form."""

    shorts: Rows
    longs: Rows
    evidence: NDArray[Any]  # (pairs, NEARNESS)
    pages: Rows  # a page with all of the long form's words near the short form; -1 if none was read


def nearness(forms: Forms, fits: Ranking, shorts: Rows, web: SearchEngine) -> Near:
    """For the long forms in `fits`, and for others that pages write near these short forms."""
    searched = fits.take(fits.places < ASKED_FOR)
    own = web.search_many([forms.shorts[short] for short in shorts], [""] * len(shorts), k=PAGES)
    both = web.search_many(
        [_phrase(forms.words[long]) for long in searched.candidates],
        [forms.shorts[short] for short in searched.cases],
        k=_PAGES_WITH_BOTH,
    )
    pages = own.pages.tolist()
    for row, found in zip(np.searchsorted(shorts, searched.cases).tolist(), both.pages.tolist(), strict=True):
        pages[row] += found
    places = read_pages(forms, shorts, pages, web, partial(places_on, most=_PLACES_ON_A_PAGE))
    owners = np.array([place.short for place in places], np.int64)
    vocabulary = forms.profiles.once("long forms' words", lambda: _Vocabulary(forms.words))
    nearby = vocabulary.found_in([f"{place.before} {place.after}" for place in places])
    beside = vocabulary.found_in(list(map(_beside, places)))
    rows, offered, _ = nearest(nearby, vocabulary.rarities, _OFFERED_BY_A_PLACE)
    width = len(forms.longs)
    keys = np.unique(np.concatenate([fits.cases * width + fits.candidates, owners[rows] * width + offered]))
    cases, longs = np.divmod(keys, width)
    firsts = np.searchsorted(owners, cases)
    counts = np.searchsorted(owners, cases, "right") - firsts
    pairs, rows = np.repeat(np.arange(len(keys)), counts), ranges(firsts, counts)  # each pair with each place
    wide, close = (dots(found, rows, vocabulary.shares, longs[pairs]) for found in (nearby, beside))
    best_wide, best_close, together = np.zeros((3, len(keys)))
    np.maximum.at(best_wide, pairs, wide)
    np.maximum.at(best_close, pairs, close)
    together[np.searchsorted(keys, searched.cases * width + searched.candidates)] = both.counts
    whole = np.flatnonzero(wide > 0.999)
    whole = whole[np.argsort(close[whole], kind="stable")]
    shown = np.full(len(keys), -1)
    shown[pairs[whole]] = np.array([place.page for place in places], np.int64)[rows[whole]]
    evidence = [
        best_wide**2,
        best_close**2,
        np.bincount(pairs, wide**2, len(keys)) / (counts + 1),
        best_wide**2 * np.log1p(vocabulary.masses[longs]),
        shown >= 0,
        np.log1p(np.minimum(together, 20)),
    ]
    return Near(cases, longs, np.column_stack(evidence), shown)


def _phrase(words: Sequence[Word]) -> str:
    """The long form without what pages vary: "The 3rd Workshop on" before it, and any aside after."""
    main = [at for at, word in enumerate(words) if word.kind == CONTENT] or [0, len(words)]
    return " ".join(word.letters for word in words[main[0] : main[-1] + 1])


def _beside(place: Place) -> str:
    return place.before[-_BESIDE:].rpartition("\n")[2] + " " + place.after[:_BESIDE].partition("\n")[0]


class _Vocabulary:
    """The words of the long forms, each with a weight for how few of them have it."""

    def __init__(self, longs: Sequence[Sequence[Word]]) -> None:
        self._columns: dict[str, int] = {}
        rows = [
            [
                self._columns.setdefault(_stem(word.letters), len(self._columns))
                for word in words
                if word.kind not in (LINKING, ASIDE)
            ]
            for words in longs
        ]
        listed = np.array([column for row in rows for column in row], np.int64)
        present = count_columns(starts_of(map(len, rows)), listed, max(len(self._columns), 1)).sign()
        weights = weighted(present, idf(present) / np.log1p(len(longs)))  # 1 for a word that one form has
        self.masses = weights.sum(axis=1)
        scale = 1 / np.maximum(self.masses, 1e-9)
        self.shares, self.rarities = (
            (sparse.diags_array(factors) @ weights).tocsr() for factors in (scale, np.sqrt(scale))
        )

    def found_in(self, texts: Sequence[str]) -> sparse.csr_array:
        """(texts, words): 1 where the text has the word."""
        matrix, labels = count_tokens(texts)
        columns = np.array([self._columns.get(_stem(label), -1) for label in labels], np.int64)
        moves = count_columns(starts_of(columns >= 0), columns[columns >= 0], self.shares.shape[1])
        return (matrix @ moves).sign()


def _stem(word: str) -> str:
    return word.removesuffix("s") or word
