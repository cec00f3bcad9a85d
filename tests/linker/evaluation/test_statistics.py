from itertools import permutations

import numpy as np
import pytest
from scipy import stats

from indexer.errors import InputError
from linker.evaluation.rank_metrics import expected_hits, ranked_precision
from linker.evaluation.statistics import holm, intervals, means, paired_p_value
from linker.evaluation.suite import Metric
from linker.evaluation.sweeps import expand_sweeps

MEAN = Metric("x", "x")


@pytest.mark.parametrize("seed", range(60))
def test_ties_score_the_mean_over_every_order(seed):
    random = np.random.default_rng(seed)
    scores, correct = random.choice([np.nan, -np.inf, 0, 1], 6), random.random(6) < 0.4
    k, hits, precisions = int(random.integers(1, 8)), [], []
    for order in permutations(range(6)):
        ranked = sorted(order, key=lambda one: (np.isnan(scores[one]), -np.nan_to_num(scores[one])))
        places = [place for place, one in enumerate(ranked[:k], 1) if correct[one]]
        hits.append(len(places))
        precisions.append(np.mean([found / place for found, place in enumerate(places, 1)] or [0]))
    assert expected_hits(scores, correct, k) == pytest.approx(np.mean(hits))
    assert ranked_precision(scores, correct, k) == pytest.approx(np.mean(precisions))


def test_interval_agrees_with_scipy():
    values = np.random.default_rng(0).exponential(size=300)
    expected = stats.bootstrap([values], np.mean, method="percentile", random_state=1).confidence_interval
    assert intervals({"x": values}, [MEAN], 0)[0] == pytest.approx(tuple(expected), abs=0.012)


def test_paired_test_agrees_with_the_exact_sign_test():
    ours, theirs = np.repeat([1.0, 0, 1], [14, 6, 50]), np.repeat([0.0, 1, 1], [14, 6, 50])
    p_value = paired_p_value({"x": ours}, {"x": theirs}, MEAN, 0)
    assert p_value == pytest.approx(stats.binomtest(14, 20).pvalue, abs=0.02)
    assert paired_p_value({"x": ours}, {"x": ours}, MEAN, 0) == 1


def test_a_formula_pools_counts_and_missing_values_do_not_count():
    outcomes = {"right": np.array([1.0, 0, 8]), "made": np.array([1.0, 1, 8]), "x": np.array([1, np.nan, 0])}
    assert Metric("p", "p", lambda mean: mean["right"] / mean["made"]).of(means(outcomes)) == pytest.approx(
        0.9
    )
    assert MEAN.of(means(outcomes)) == 0.5


def test_holm_worked_example():
    assert holm([0.01, 0.04, np.nan, 0.03, 0.005]) == pytest.approx(
        [0.03, 0.06, np.nan, 0.06, 0.02], nan_ok=True
    )


@pytest.mark.parametrize(
    ("sweep", "specs"),
    [
        ("a|b", ["a", "b"]),
        ("a(k=1|2,m=x|y)", ["a(k=1, m=x)", "a(k=1, m=y)", "a(k=2, m=x)", "a(k=2, m=y)"]),
        ("a(t=u | v(n=1|2))", ["a(t=u)", "a(t=v(n=1))", "a(t=v(n=2))"]),
        ("a(f=[x, y]|[z])", ["a(f=[x, y])", "a(f=[z])"]),
        ('a(path="x|y,z")', ['a(path="x|y,z")']),
        ("a(k=1))", ["a(k=1))"]),
    ],
)
def test_sweeps(sweep, specs):
    assert expand_sweeps([sweep]) == specs


def test_a_huge_sweep_is_refused():
    with pytest.raises(InputError, match="more than"):
        expand_sweeps(["a(" + ",".join(f"k{n}=1|2|3" for n in range(40)) + ")"])
