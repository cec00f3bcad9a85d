"""Discrete power laws by maximum likelihood, with the goodness-of-fit test of Clauset, Shalizi and Newman."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import zeta

from linker.network.arrays import Floats, Ints

EXPONENTS = np.arange(1.02, 12, 0.02)  # the likelihood's peak is interpolated between these
LEAST_TAIL = 50  # values; fewer give no useful fit
HIGHEST_START = 50
TRIALS = 100  # synthetic samples behind a p-value, which is then good to ±0.05
TABULATED = 1000  # values drawn from their exact probabilities; beyond them the law is nearly continuous


class PowerLaw(NamedTuple):
    """P(x) is proportional to x ** -exponent, for x from `start` on."""

    start: int
    tail: int  # how many values are `start` or more
    exponent: float
    exponent_error: float
    ks: float  # the widest gap between the fitted and the observed cumulative shares
    p_value: float = np.nan  # the share of true power-law samples that fit worse; under 0.1 rejects the law


def fit_power_law(values: Ints, start: int | None = None, seed: int = 0) -> PowerLaw | None:
    """Fit the positive values from `start`, or from wherever the fit is closest. None if they are too few."""
    sizes, counts = np.unique(values[values > 0], return_counts=True)
    law = _fit(sizes, counts, start)
    if law is None:
        return None
    random = np.random.default_rng(seed)
    trials = [_fit(*_imitate(sizes, counts, law, random), start) for _ in range(TRIALS)]
    return law._replace(p_value=sum(trial is None or trial.ks >= law.ks for trial in trials) / TRIALS)


def share_at_least(sizes: Ints, start: Ints | int, exponent: Floats | float) -> Floats:
    return zeta(exponent, sizes) / zeta(exponent, start)


def _fit(sizes: Ints, counts: Ints, start: int | None) -> PowerLaw | None:
    tails = np.cumsum(counts[::-1])[::-1]
    logs = np.cumsum((counts * np.log(sizes))[::-1])[::-1]
    usable = (tails >= LEAST_TAIL) & (tails > counts)
    firsts = np.flatnonzero(usable & (sizes <= HIGHEST_START) if start is None else usable & (sizes >= start))
    laws = []
    for first in firsts if start is None else firsts[:1]:
        begin, tail = start or int(sizes[first]), int(tails[first])
        exponent, error = _peak(-tail * _log_normaliser(begin) - EXPONENTS * logs[first])
        seen = sizes[first:]
        expected = share_at_least(seen, begin, exponent)
        expected_above = expected - seen**-exponent / zeta(exponent, begin)
        gaps = np.r_[expected - tails[first:] / tail, expected_above - (tails - counts)[first:] / tail]
        laws.append(PowerLaw(begin, tail, exponent, error, float(np.abs(gaps).max())))
    return min(laws, key=lambda law: law.ks, default=None)


@lru_cache(maxsize=2 * HIGHEST_START)
def _log_normaliser(start: int) -> Floats:
    return np.log(zeta(EXPONENTS, start))


def _peak(likelihood: Floats) -> tuple[float, float]:
    """The best exponent and its standard error, from a parabola through the three highest points."""
    top = min(max(int(likelihood.argmax()), 1), len(EXPONENTS) - 2)
    before, at, after = likelihood[top - 1 : top + 2]
    step, bend = EXPONENTS[1] - EXPONENTS[0], 2 * at - before - after
    shift = min(max((after - before) / (2 * bend), -1), 1)
    return float(EXPONENTS[top] + step * shift), float(step / np.sqrt(bend))


def _imitate(sizes: Ints, counts: Ints, law: PowerLaw, random: np.random.Generator) -> tuple[Ints, Ints]:
    """A sample of the same size that follows the data below the law's start, and the law from there on."""
    head = sizes < law.start
    body = np.arange(law.start, law.start + TABULATED)
    chances = body**-law.exponent / zeta(law.exponent, law.start)
    total = counts.sum()
    drawn = random.multinomial(total, np.r_[counts[head], law.tail * chances * (1 - 1e-12), 0] / total)
    beyond = np.minimum((body[-1] + 0.5) * (1 + random.pareto(law.exponent - 1, drawn[-1])), 1e15)
    far, far_counts = np.unique(np.rint(beyond).astype(np.int64), return_counts=True)
    sizes, counts = np.r_[sizes[head], body, far], np.r_[drawn[:-1], far_counts]
    return sizes[counts > 0], counts[counts > 0]
