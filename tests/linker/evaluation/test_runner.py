import csv
import json
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from indexer.errors import InputError
from linker.evaluation.folds import assign_folds, held_out_scores, joined_groups
from linker.evaluation.runner import UNFINISHED, bench
from linker.evaluation.suite import Metric, Task
from linker.methods.base import Pairs
from linker.profiles import Profiles


@dataclass(kw_only=True, eq=False)
class Guesses(Task):
    """The method `below(n=N)` is right on the cases whose number is under N. Each call leaves a trace."""

    numbers: np.ndarray
    folder: Path

    def build(self, spec):
        if not spec.startswith("below(n="):
            raise InputError(f"no {spec}")
        return int(spec[8:-1])

    def evaluate(self, method):
        if (self.folder / f"interrupt-{method}").exists():
            raise KeyboardInterrupt
        with (self.folder / f"calls-{method}").open("a") as calls:
            calls.write("x")
        return {"right": self.numbers < method}


@dataclass(frozen=True)
class Guessing:
    def tasks(self, inputs):
        file = inputs.need("guessing", "numbers.txt")
        numbers = np.loadtxt(file)
        yield Guesses(
            name="guesses",
            cases=[f"<b>{number}" for number in numbers],
            methods=["below(n=10|20|30)"],
            metrics=[Metric("right", "share <right>")],
            subsets={"even": numbers % 2 == 0, "none": numbers < 0},
            numbers=numbers,
            folder=file.parent,
        )


@pytest.fixture
def gold(tmp_path):
    (tmp_path / "data/guessing").mkdir(parents=True)
    np.savetxt(tmp_path / "data/guessing/numbers.txt", np.arange(40))
    return tmp_path / "data/guessing"


def calls(gold):
    return [len(path.read_text()) for path in sorted(gold.glob("calls-*"))]


def test_results_hold_each_case_the_means_and_tests_against_the_best(gold, tmp_path):
    out = tmp_path / "out"
    bench(Guessing(), gold, out=out, jobs=1)
    summary, cases, tests = (
        list(csv.DictReader((out / f"{name}.csv").read_text().splitlines()))
        for name in ("summary", "cases", "comparisons")
    )
    assert [(row["subset"], row["cases"], float(row["right"])) for row in summary] == [
        (subset, size, share)
        for subset, size in [("all", "40"), ("even", "20")]
        for share in (0.25, 0.5, 0.75)
    ]
    assert all(float(row["right_low"]) < float(row["right"]) < float(row["right_high"]) for row in summary)
    assert len(cases) == 120
    assert [(row["against"], float(row["difference"])) for row in tests[:2]] == [
        ("below(n=30)", -0.5),
        ("below(n=30)", -0.25),
    ]
    assert list(json.loads((out / "run.json").read_text())["inputs"]) == [(gold / "numbers.txt").as_posix()]
    report = (out / "report.html").read_text("utf-8")
    assert "<right>" not in report and "The sweep over n" in report
    assert not (out / UNFINISHED).exists()


def test_data_may_be_the_folder_of_all_sets_or_one_set_or_the_file(gold):
    first, *others = (bench(Guessing(), data, jobs=1) for data in (gold.parent, gold, gold / "numbers.txt"))
    assert all(other.summary == first.summary for other in others)


def test_workers_give_the_same_tables(gold):
    one, two = (bench(Guessing(), gold, jobs=jobs) for jobs in (1, 2))
    assert (one.summary, one.cases, one.comparisons) == (two.summary, two.cases, two.comparisons)


@pytest.mark.parametrize(("change_data", "expected"), [(False, [1, 1, 1]), (True, [2, 2, 1])])
def test_an_interrupted_run_resumes_unless_its_inputs_changed(gold, tmp_path, change_data, expected):
    (gold / "interrupt-30").touch()
    with pytest.raises(KeyboardInterrupt):
        bench(Guessing(), gold, out=tmp_path / "out", jobs=1)
    (gold / "interrupt-30").unlink()
    if change_data:
        np.savetxt(gold / "numbers.txt", np.arange(50))
    resumed = bench(Guessing(), gold, out=tmp_path / "out", jobs=1)
    assert calls(gold) == expected
    assert resumed.summary == bench(Guessing(), gold, jobs=1).summary


def test_a_bad_spec_stops_the_run_before_any_work_and_leaves_nothing(gold, tmp_path):
    with pytest.raises(InputError, match="no above"):
        bench(Guessing(), gold, out=tmp_path / "out", methods=["below(n=1)", "above"], jobs=1)
    assert not calls(gold) and not (tmp_path / "out").exists()


def test_a_strangers_file_is_not_replaced(gold, tmp_path):
    (tmp_path / "summary.csv").write_text("mine")
    with pytest.raises(InputError, match="not written by namelink"):
        bench(Guessing(), gold, out=tmp_path, jobs=1)
    assert (tmp_path / "summary.csv").read_text() == "mine"


def test_the_baseline_is_scored_and_tested_against(gold):
    result = bench(Guessing(), gold, methods="below(n=30)", baseline="below(n=4)", jobs=1)
    assert result.comparisons.to_pylist()[0]["difference"] == pytest.approx(0.65)


@dataclass(frozen=True)
class Memoriser:
    seen: frozenset = frozenset(range(20))  # as shipped, it has seen everything

    def fit(self, pairs, same, web):
        return replace(self, seen=frozenset(pairs.canonical))

    def score(self, pairs, web):
        return np.array([name in self.seen for name in pairs.canonical], float)


def test_a_learned_method_never_scores_a_group_that_it_was_fitted_on():
    groups = np.repeat(np.arange(20), 3)
    pairs = Pairs(Profiles(), groups, groups)
    assert not held_out_scores(Memoriser(), pairs, groups > 5, assign_folds(groups, 0), None).any()


def test_groups_join_through_shared_keys():
    groups = joined_groups([["a"], ["b"], ["c", "a"], ["d"], ["c", "b"], []])
    assert len({*groups[[0, 1, 2, 4]]}) == 1 and len({*groups}) == 3
