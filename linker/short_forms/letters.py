"""How well a short form's letters fit a long form."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from linker.short_forms.alignment import EVENTS, align
from linker.short_forms.spelling import spell_longs, spell_shorts, words_of
from linker.vectors import Rows


def letter_fits(
    shorts: Sequence[str], longs: Sequence[str], short_rows: Rows, long_rows: Rows
) -> NDArray[np.float64]:
    """For each i, the log-odds that `shorts[short_rows[i]]` was made from `longs[long_rows[i]]`.

    Above 0 is plausible, and above 5 is strong. Only the forms that the rows name are read.
    """
    (ours, short_rows), (theirs, long_rows) = (
        np.unique(rows, return_inverse=True) for rows in (short_rows, long_rows)
    )
    spelled = (
        spell_shorts([shorts[row] for row in ours]),
        spell_longs([words_of(longs[row]) for row in theirs]),
    )
    return align(*spelled, short_rows, long_rows, np.array([*EVENTS.values()])) + 5
