"""Preferential attachment: do authors with more collaborators gain new ones faster?"""

import numpy as np
import pyarrow as pa
from scipy.optimize import minimize_scalar

from linker.network.arrays import Floats
from linker.network.graph import Growth


def measure_attachment(growth: Growth, periods: int) -> tuple[pa.Table, float]:
    """The rate of gain by number of collaborators k, and the exponent a for which it is nearest k ** a.

    Each year's authors are compared with each other, so a busy year does not pass for preference.
    """
    present, gained = _by_degree(growth, periods)
    k = np.arange(present.shape[1])
    by_chance = present * (gained.sum(axis=1) / np.maximum(present.sum(axis=1), 1))[:, None]
    band = np.floor(2 * np.log2(k + 0.5)).astype(int) + 2  # two bands for each doubling

    def banded(values: Floats) -> Floats:
        telling = np.bincount(band, by_chance.sum(axis=0)) > 0
        return np.bincount(band, values.sum(axis=0)).astype(float)[telling]

    table = pa.table(
        {
            "collaborators": banded(present * k) / banded(present),
            "author_years": banded(present).astype(np.int64),
            "gained_per_year": banded(gained) / banded(present),
            "relative_rate": banded(gained) / banded(by_chance),
        }
    )
    return table, _exponent(present[:, 1:], gained[:, 1:])


def _by_degree(growth: Growth, periods: int) -> tuple[Floats, Floats]:
    """(period, k): the authors who begin the period with k collaborators, and the collaborators they gain."""
    degree = np.zeros(growth.nodes[-1], np.int64)
    width = np.bincount(growth.edges.ravel()).max(initial=0) + 1
    present, gained = np.zeros((2, periods, width))
    for period in range(periods):
        gain = np.bincount(growth.edges[growth.born == period].ravel(), minlength=len(degree))
        old = growth.nodes[period - 1] if period else 0
        present[period] = np.bincount(degree[:old], minlength=width)
        gained[period] = np.bincount(degree[:old], gain[:old], minlength=width)
        degree += gain
    return present, gained


def _exponent(present: Floats, gained: Floats) -> float:
    """The most likely a, if each new link picks an author with probability proportional to k ** a."""
    telling = (gained.sum(axis=1) > 0) & (np.count_nonzero(present, axis=1) > 1)
    if not telling.any():
        return np.nan
    present, gained, k = present[telling], gained[telling], np.arange(1.0, present.shape[1] + 1)

    def surprise(a: float) -> float:
        return gained.sum(axis=1) @ np.log(present @ k**a) - a * gained.sum(axis=0) @ np.log(k)

    return float(minimize_scalar(surprise, bounds=(-4, 4), method="bounded").x)
