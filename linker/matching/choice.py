"""From the log-odds of pairs to each left row's answer. A row's candidates, and "none", compete for it."""

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints

Floats = NDArray[np.float64]

CERTAIN = 30.0  # log-odds

_USUAL_OVERLAP = 0.6  # the share of left rows with a match that names can show, in the lists calibrated on
_USUAL_ROWS = 30  # how many rows' worth of belief that share is given
_ROUNDS = 2  # of claims between rows; more would make near ties look settled


def shares(lefts: Ints, log_odds: Floats) -> Floats:
    """Each pair's probability, if a left row has at most one match."""
    odds = _odds(log_odds)
    return odds / (1 + np.bincount(lefts, odds))[lefts]


def exclusive_shares(lefts: Ints, rights: Ints, log_odds: Floats) -> Floats:
    """The same, if a right row has at most one match too: belief propagation between the two lists."""
    odds, free = _odds(log_odds), np.ones(len(lefts))
    for _ in range(_ROUNDS):
        claims = odds / _one_plus_rivals(lefts, odds * free)
        free = 1 / _one_plus_rivals(rights, claims)
    return odds * free / (1 + np.bincount(lefts, odds * free))[lefts]


def overlap_shift(lefts: Ints, log_odds: Floats, rows: int) -> float:
    """What to add to all log-odds where few left rows have a match, since a likeness is then often chance."""
    totals, shift = np.bincount(lefts, _odds(log_odds)), 0.0
    for _ in range(20):
        matched = np.sum(1 - 1 / (1 + totals * np.exp(shift)))
        overlap = (matched + _USUAL_OVERLAP * _USUAL_ROWS) / (rows + _USUAL_ROWS)
        shift = min(_logit(overlap) - _logit(_USUAL_OVERLAP), 0.0)
    return shift


def best_pairs(lefts: Ints, ranked: Ints, rows: int) -> Ints:
    """By left row: the first of the `ranked` pairs that is its own, or -1."""
    best = np.full(rows, -1)
    found, firsts = np.unique(lefts[ranked], return_index=True)
    best[found] = ranked[firsts]
    return best


def exclusive_pairs(lefts: Ints, rights: Ints, ranked: Ints, rows: int) -> Ints:
    """The same, passing over a pair whose right row an earlier pair took."""
    best, taken = np.full(rows, -1), set()
    for pair, left, right in zip(
        ranked.tolist(), lefts[ranked].tolist(), rights[ranked].tolist(), strict=True
    ):
        if best[left] < 0 and right not in taken:
            best[left] = pair
            taken.add(right)
    return best


def _odds(log_odds: Floats) -> Floats:
    return np.exp(np.minimum(log_odds, CERTAIN))


def _one_plus_rivals(rows: Ints, values: Floats) -> Floats:
    return 1 + np.maximum(np.bincount(rows, values)[rows] - values, 0)


def _logit(chance: float) -> float:
    return float(np.log(chance / (1 - chance)))
