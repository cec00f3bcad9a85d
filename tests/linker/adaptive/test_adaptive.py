from dataclasses import dataclass, field
from itertools import product
from math import log2

import numpy as np
import pytest

import indexer
import linker
from corpora.synthetic.acronyms import write_acronyms
from corpora.warc import write_warc
from indexer.errors import InputError
from linker.adaptive.account import Meter, score_with_account
from linker.adaptive.escalation import lowest_threshold
from linker.adaptive.heuristics import Signs
from linker.adaptive.split_names import Adaptive
from linker.methods.base import Pairs
from linker.profiles import Profiles
from linker.registry import build
from linker.short_forms.forms import Asked, Forms
from linker.short_forms.searched import Hosts

NAN = np.nan


@pytest.fixture(scope="module")
def tiny(tmp_path_factory):
    """Hosts a, b and c have 3, 1 and 1 pages, so their IHF is 1, 2 and 2."""
    pages = {"a/1": "SF fox", "a/2": "SF", "a/3": "owl", "b/1": "SF fox", "c/1": "SF"}
    folder = tmp_path_factory.mktemp("tiny")
    visits = [(f"https://{url.replace('/', '.example/')}", f"<p>{text}</p>") for url, text in pages.items()]
    indexer.build_snapshot(write_warc(folder / "crawl.warc", visits), folder / "snapshot", jobs=1)
    return indexer.open_snapshot(folder / "snapshot")


@pytest.fixture(scope="module")
def made_up(tmp_path_factory):
    folder = tmp_path_factory.mktemp("acronyms")
    write_acronyms(folder, count=60)
    indexer.build_snapshot(folder / "crawl", folder / "snapshot", jobs=1)
    return folder


@pytest.mark.parametrize(
    ("heuristic", "shared", "expected"),
    [
        (1, "urls", (2 / 3 - 1 / 3) / (1 / 3)),
        (2, "urls", 2),
        (3, "urls", 1.5),
        (4, "urls", log2(4 / 2) + 1),
        (5, "urls", (1 + 1 + 2 + 2) / 4),
        (5, "hosts", (1 + 2 + 2) / 3),
        ("best", "urls", 2 / 3),
    ],
)
def test_each_heuristic_by_hand_and_at_no_further_query(tiny, heuristic, shared, expected):
    asked, meter = Asked.of(Forms(["absent", "SF"], ["owl", "fox"])), Meter(tiny)
    signs = Signs(asked, Hosts().rank(asked, meter), Hosts(), meter)
    assert signs.confidence(heuristic, shared) == pytest.approx([0, expected], abs=1e-4)
    assert (meter.queries, meter.pages) == (4, set())


@dataclass(frozen=True)
class Listed:
    """Scores from a table with a row for each canonical name. It notes which it was asked about."""

    table: tuple
    asked: list = field(default_factory=list)
    needs_web = False

    def score(self, pairs, web):
        self.asked.extend(np.unique(pairs.canonical).tolist())
        return np.array(self.table, float)[pairs.canonical, pairs.candidate]


def blocks(count):
    return Pairs(Profiles(), *np.array(list(product(range(count), range(2)))).T)


WEAK = (0.9, 0.1), (0.5, 0.5), (0.3, 0), (NAN, NAN), (0.4, 0.5), (0, 0)


@pytest.mark.parametrize(
    ("options", "escalated"),
    [
        ({"threshold": 0.2}, [1, 3, 5]),
        ({"threshold": 0.3}, [1, 3, 4, 5]),
        ({"budget": 0.7}, [1, 3, 4, 5]),
        ({"budget": 0.99, "threshold": 0.2}, [1, 3, 5]),
        ({"budget": 0.1}, []),
        ({"threshold": np.inf}, [0, 1, 2, 3, 4, 5]),
    ],
)
def test_the_strong_method_sees_only_the_doubtful_cases(options, escalated):
    strong = Listed(((7, 8),) * 5 + ((NAN, NAN),))
    scores, account = score_with_account(Adaptive(Listed(WEAK), strong, 1, **options), blocks(6), None)
    assert strong.asked == escalated and (account.escalated, account.cases) == (len(escalated), 6)
    expected = [(7, 8) if case in escalated and case != 5 else WEAK[case] for case in range(6)]
    np.testing.assert_equal(scores.reshape(6, 2), expected)


def test_a_fitted_threshold_escalates_the_cases_that_the_weak_method_gets_wrong():
    same = np.array([1, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1], bool)
    fitted = Adaptive(Listed(WEAK), Listed(same.reshape(6, 2)), 1).fit(blocks(6), same, None)
    assert fitted.threshold == pytest.approx(0.125)


@pytest.mark.parametrize("seed", range(20))
def test_no_lower_threshold_keeps_the_accuracy(seed):
    rng = np.random.default_rng(seed)
    confidence, weak, strong = rng.choice([0, 1, 2, 3, np.inf], 30), rng.random(30) * 0.8, rng.random(30)
    keep = rng.uniform(0.7, 1)
    enough = [
        np.count_nonzero(under)
        for under in [*(confidence < limit for limit in (0, 1, 2, 3, 4)), confidence >= 0]
        if np.where(under, strong, weak).sum() >= keep * strong.sum() - 1e-9
    ]
    threshold = lowest_threshold(confidence, weak, strong, keep)
    assert (30 if threshold == np.inf else np.count_nonzero(confidence < threshold)) == min(enough)


def expanded(folder, method, **options):
    lists = folder / "short.txt", folder / "long.txt"
    return linker.expand(*lists, index=folder / "snapshot", method=method, **options)


@pytest.mark.parametrize(("weak", "strong"), [("hosts", "pages"), ("letters", "default")])
def test_no_budget_is_the_weak_method_and_skipped_work_is_not_done(made_up, weak, strong):
    none, some, every = (
        expanded(made_up, f"adaptive(weak={weak}, strong={strong}, heuristic=1, budget={budget})")
        for budget in (0, 0.3, 1)
    )
    assert none.table == expanded(made_up, weak).table
    alone = expanded(made_up, strong).table
    assert every.table == alone
    assert 0 == none.account.pages < some.account.pages < every.account.pages
    assert some.account.share <= 0.3 and none.account.queries <= some.account.queries <= every.account.queries
    assert f"Escalated {some.account.escalated} of" in str(some.account)


def test_a_fitted_threshold_is_given_back_as_a_spec(made_up):
    fitted = expanded(made_up, "adaptive(heuristic=2)", labels=made_up / "pairs.tsv")
    assert "threshold=" in fitted.method and expanded(made_up, fitted.method).table == fitted.table


def test_the_learned_heuristic_needs_labels(made_up):
    method = "adaptive(heuristic=learned, budget=0.5)"
    with pytest.raises(InputError, match="--labels"):
        expanded(made_up, method)
    assert 0.45 < expanded(made_up, method, labels=made_up / "pairs.tsv").account.share <= 0.5


@pytest.mark.parametrize("options", ["budget=30", "keep=2", "threshold=nan", "heuristic=7", "weak=nope"])
def test_a_bad_option_is_refused(options):
    with pytest.raises(InputError, match=options.split("=")[0].replace("weak", "choose from")):
        build(f"adaptive({options})", "expander")


def test_the_suite_finds_no_gain_over_random_at_either_extreme(made_up):
    result = linker.bench(
        "adaptive", made_up, index=made_up / "snapshot", methods="adaptive(budget=0|1)", jobs=1
    )
    none, every = result.summary.to_pylist()
    assert (none["accuracy"], every["accuracy"]) == (none["weak_accuracy"], every["strong_accuracy"])
    assert (none["over_random"], every["over_random"], none["pages"], every["query_share"]) == (0, 0, 0, 1)
