"""How well a short form's letters fit a long form, and which other short forms want that long form."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import ranges
from linker.adaptive.ranking import Ranking
from linker.short_forms.alignment import EVENTS, align, count_events
from linker.short_forms.forms import Asked, Forms
from linker.short_forms.shortlist import shortlist
from linker.short_forms.spelling import spell_longs, spell_shorts, words_of
from linker.vectors import Rows

KEPT = 30  # long forms that each short form keeps for a closer look
AS_A_WHOLE = {"flawless": 1.0, "claimed by others": -1.0}  # with their weights before training

_FLAWS = [name.startswith(("gap", "stray", "turn")) or name.endswith(" inside") for name in EVENTS]
_SHORTS_AT_ONCE = 4000
_EVEN_ODDS = 5  # a score of 0 is even odds in a list of about e⁵ long forms


def letter_fits(
    shorts: Sequence[str], longs: Sequence[str], short_rows: Rows, long_rows: Rows
) -> NDArray[np.float64]:
    """For each i, the log-odds that `shorts[short_rows[i]]` was made from `longs[long_rows[i]]`.

    Above 0 is plausible, and above 5 is strong. Only the forms that the rows name are read.
    """
    ours, short_rows = np.unique(short_rows, return_inverse=True)
    theirs, long_rows = np.unique(long_rows, return_inverse=True)
    spelled = (
        spell_shorts([shorts[row] for row in ours]),
        spell_longs([words_of(longs[row]) for row in theirs]),
    )
    return align(*spelled, short_rows, long_rows) + _EVEN_ODDS


class LetterFits:
    """Every short form's best long forms by their letters."""

    def __init__(self, forms: Forms) -> None:
        self._spelled = spell_shorts(forms.shorts), spell_longs(forms.words)
        batches = (
            shortlist(forms, rows) for rows in Asked.of(forms).batches(_SHORTS_AT_ONCE, "Aligning letters")
        )
        self.best = Ranking.joined(
            Ranking.of(*pairs, align(*self._spelled, *pairs)).top(max(KEPT, forms.k)) for pairs in batches
        )
        self._totals = np.zeros(len(forms.shorts))  # log-odds summed with that of no long form at all
        np.logaddexp.at(self._totals, self.best.cases, self.best.scores)
        chances = np.exp(self.best.scores - self._totals[self.best.cases])
        self._claims = np.bincount(self.best.candidates, chances, len(forms.longs))

    @classmethod
    def shared(cls, forms: Forms) -> "LetterFits":
        return forms.profiles.once("letter fits", lambda: cls(forms))

    def of(self, shorts: Rows) -> Ranking:
        """By short form, and best first."""
        starts, ends = (np.searchsorted(self.best.cases, shorts + step) for step in (0, 1))
        return self.best.take(ranges(starts, ends - starts))

    def evidence(self, shorts: Rows, longs: Rows) -> NDArray[Any]:
        """A row for each pair: its alignment's events, then the columns of `AS_A_WHOLE`."""
        events = count_events(*self._spelled, shorts, longs)
        own = np.exp(np.minimum(events @ list(EVENTS.values()) - self._totals[shorts], 0))
        claimed = np.log1p(10 * np.maximum(self._claims[longs] - own, 0))
        return np.column_stack([events, ~events[:, _FLAWS].any(axis=1), claimed])
