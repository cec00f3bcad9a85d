"""Bootstrap intervals and paired tests, over cases."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from linker.evaluation.suite import Metric, Outcomes

RESAMPLES = 2000
_WEIGHTS_AT_ONCE = 2_000_000


def means(outcomes: Outcomes) -> Outcomes:
    """Each column's mean. NaN entries do not count."""
    return _divided(list(outcomes), _stacked(outcomes).sum(axis=0))


def intervals(outcomes: Outcomes, metrics: Sequence[Metric], seed: int) -> list[tuple[float, float]]:
    """Each metric's 95% percentile bootstrap interval."""
    random, stacked = np.random.default_rng(seed), _stacked(outcomes)
    cases, sums = len(stacked), []
    for rows in _batches(cases):
        drawn = random.integers(cases, size=(rows, cases)) + np.arange(rows)[:, None] * cases
        sums.append(np.bincount(drawn.ravel(), minlength=rows * cases).reshape(rows, cases) @ stacked)
    resampled = _divided(list(outcomes), np.concatenate(sums))
    return [_middle(metric.of(resampled)) for metric in metrics]


def paired_p_value(ours: Outcomes, theirs: Outcomes, metric: Metric, seed: int) -> float:
    """A two-sided randomisation test: each resample swaps the two methods' outcomes on half the cases."""
    names = [name for name in ours if name in theirs]
    left, right = (_stacked({name: side[name] for name in names}) for side in (ours, theirs))
    change = (right - left)[(right != left).any(axis=1)]  # swapping equal outcomes changes nothing
    random = np.random.default_rng(seed)
    swaps = (random.integers(2, size=(rows, len(change))) @ change for rows in _batches(len(change)))
    moved = np.concatenate([np.zeros((1, change.shape[1])), *swaps])
    gaps = np.abs(
        metric.of(_divided(names, left.sum(axis=0) + moved))
        - metric.of(_divided(names, right.sum(axis=0) - moved))
    )
    return np.nan if np.isnan(gaps[0]) else float((gaps >= gaps[0] - 1e-12).mean())


def holm(p_values: Sequence[float]) -> NDArray[np.float64]:
    """The p-values adjusted for making all these comparisons at once. NaN stays NaN."""
    given = np.array(p_values, np.float64)
    order = np.argsort(given)[: np.count_nonzero(~np.isnan(given))]
    given[order] = np.minimum(np.maximum.accumulate(given[order] * np.arange(len(order), 0, -1)), 1)
    return given


def _stacked(outcomes: Outcomes) -> NDArray[np.float64]:
    """A row for each case: every column's value, then whether each counts."""
    values = np.column_stack([np.asarray(column, np.float64) for column in outcomes.values()])
    return np.hstack([np.nan_to_num(values), ~np.isnan(values)])


def _divided(names: Sequence[str], sums: NDArray[np.float64]) -> Outcomes:
    totals, counts = np.split(sums.T, 2)
    return dict(zip(names, totals / np.where(counts > 0, counts, np.nan), strict=True))


def _batches(cases: int) -> Iterator[int]:
    rows = max(1, _WEIGHTS_AT_ONCE // max(cases, 1))
    return (min(rows, RESAMPLES - done) for done in range(0, RESAMPLES, rows))


def _middle(values: NDArray[np.float64]) -> tuple[float, float]:
    values = values[np.isfinite(values)]
    low, high = np.percentile(values, [2.5, 97.5]) if len(values) else (np.nan, np.nan)
    return float(low), float(high)
