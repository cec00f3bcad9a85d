from itertools import product

import numpy as np
import pytest

from linker.matching.choice import exclusive_shares, overlap_shift, shares


def by_enumeration(lefts, rights, log_odds, exclusive):
    worlds = [
        taken
        for taken in map(np.array, product([False, True], repeat=len(lefts)))
        if len(set(lefts[taken])) == taken.sum() and (not exclusive or len(set(rights[taken])) == taken.sum())
    ]
    return np.average(worlds, axis=0, weights=[np.exp(log_odds[taken].sum()) for taken in worlds])


@pytest.mark.parametrize("seed", range(5))
def test_shares_are_the_marginals_over_all_possible_assignments(seed):
    lefts, rights = np.array([0, 0, 1, 1, 2, 3]), np.array([0, 1, 1, 2, 1, 3])
    log_odds = np.random.default_rng(seed).normal(1, 3, len(lefts))
    assert shares(lefts, log_odds) == pytest.approx(by_enumeration(lefts, rights, log_odds, False))
    assert exclusive_shares(lefts, rights, log_odds) == pytest.approx(
        by_enumeration(lefts, rights, log_odds, True)
    )


def test_odds_fall_only_where_few_rows_have_a_match():
    lefts, log_odds = np.arange(100), np.full(100, 4.0)
    assert overlap_shift(lefts, log_odds, 100) == 0
    assert overlap_shift(lefts, log_odds, 2000) < -2
