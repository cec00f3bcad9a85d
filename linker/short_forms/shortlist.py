"""The long forms worth aligning with each short form, at a cost that does not grow with their number."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from indexer.store.arrays import starts_of
from linker.nearest import nearest
from linker.profiles import count_columns
from linker.short_forms.forms import Forms
from linker.short_forms.spelling import ASIDE, CONTENT, LINKING, Word, letters_of
from linker.vectors import Rows, idf, unit_rows, weighted

SHORTLIST = 100
_FEW = 400  # long forms; aligning them all costs about as much as making a shortlist
EXHAUSTIVE = 1000  # the thesis's methods score every pair, up to this many long forms
SHORTS_AT_ONCE = 1000
_BEGINNING = 5  # letters of a word that are indexed


def every_pair(shorts: Rows, longs: int) -> tuple[Rows, Rows]:
    return np.repeat(shorts, longs), np.tile(np.arange(longs), len(shorts))


def shortlist(forms: Forms, shorts: Rows, exhaustive: int = _FEW) -> tuple[Rows, Rows]:
    """Pairs of a short and a long form: all of them, if there are at most `exhaustive` long forms."""
    if len(forms.longs) <= exhaustive:
        return every_pair(shorts, len(forms.longs))
    asked, offered = forms.profiles.once("letter runs", lambda: _index(forms))
    rows, longs, _ = nearest(asked[shorts], offered, SHORTLIST)
    return shorts[rows], longs


def _index(forms: Forms) -> tuple[sparse.csr_array, sparse.csr_array]:
    """For each list, a row for each form and a column for each run of letters."""
    columns: dict[str, int] = defaultdict(lambda: len(columns))
    offered = [[columns[run] for run in _long_runs(words)] for words in forms.words]
    asked = [
        [columns[run] for run in _short_runs(letters_of(form)) if run in columns] for form in forms.shorts
    ]
    shorts, longs = (
        count_columns(
            starts_of(map(len, rows)), np.array([run for row in rows for run in row]), len(columns)
        ).sign()
        for rows in (asked, offered)
    )
    return weighted(shorts, idf(longs)), unit_rows(longs)


def _short_runs(letters: str) -> Iterable[str]:
    return [*_runs(f" {letters} "), *letters, f"={letters}"]


def _long_runs(words: Sequence[Word]) -> Iterable[str]:
    """Runs in the acronyms that a long form most likely has, and in the beginnings of its words."""
    runs = []
    content = [word for word in words if word.kind == CONTENT]
    named = [word for word in words if word.kind not in (LINKING, ASIDE)]
    for acronym in dict.fromkeys(
        [
            *("".join(word.letters[0] for word in some) for some in (content, named, words)),
            *("".join(map(_capitals, some)) for some in (content, named)),
        ]
    ):
        runs += [*_runs(f" {acronym} "), *acronym, f"={acronym}"]
    for word in words:
        if word.kind != LINKING:
            runs += [word.letters[:end] for end in range(2, _BEGINNING)] + [f"={word.letters}"]
    return dict.fromkeys(runs)


def _capitals(word: Word) -> str:
    inner = (letter for letter, capital in zip(word.letters[1:], word.capitals[1:], strict=True) if capital)
    return word.letters[0] + "".join(inner)


def _runs(text: str) -> list[str]:
    return [text[at : at + size] for size in (2, 3, 4) for at in range(len(text) - size + 1)]
