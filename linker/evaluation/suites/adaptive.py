"""Adaptive querying against its two methods alone, and against escalating at random (thesis §3.3.4)."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.adaptive.account import Meter
from linker.adaptive.cases import Blocks, Cases
from linker.adaptive.escalation import Escalation
from linker.adaptive.ranking import Ranking, Rows
from linker.evaluation.engines import RememberingEngine
from linker.evaluation.folds import learns, splits
from linker.evaluation.inputs import Inputs
from linker.evaluation.suite import Metric, Outcomes, Task
from linker.evaluation.suites.short_forms import gold_sets
from linker.evaluation.suites.split_names import listed_cases
from linker.methods.checks import check_range
from linker.registry import build


def _kept(mean: Outcomes) -> NDArray[Any]:
    return mean["accuracy"] / mean["strong_accuracy"]


def _time_share(mean: Outcomes) -> NDArray[Any]:
    return mean["milliseconds"] / mean["strong_milliseconds"]


def _query_share(mean: Outcomes) -> NDArray[Any]:
    return mean["queries"] / mean["strong_queries"]


_METRICS = (
    Metric("accuracy", "accuracy"),
    Metric("over_random", "gain over random"),
    Metric("weak_accuracy", "weak alone"),
    Metric("strong_accuracy", "strong alone"),
    Metric("kept", "accuracy kept", _kept),
    Metric("escalated", "escalated", digits=2),
    Metric("query_share", "share of queries", _query_share, 2),
    Metric("time_share", "share of time", _time_share, 2),
    Metric("pages", "pages read a case", digits=1),
)
_THESIS = {
    "hosts, then pages": [
        "adaptive(heuristic=1|2|3|4|5|learned)",
        "adaptive(heuristic=4|learned, budget=0.4)",
    ]
}
_LETTERS = {
    "letters, then the default": [
        "adaptive(weak=letters, strong=default, heuristic=1)",
        "adaptive(weak=letters, strong=default, heuristic=1, budget=0.3)",
    ]
}
_SPELLING = {"spelling, then the model": ["adaptive(weak=spelling, strong=model, heuristic=1)"]}
_NOTE = (
    "Accuracy is {}. Thresholds are fitted on other folds. Gain over random is against escalating the "
    "same share of the cases by lot. Shares are of the strong method's figure alone. Costs are of a run "
    "with cold caches; times vary from run to run."
)


@dataclass(frozen=True)
class _Remembering:
    """Cases that a method which does not learn ranks once, however many folds and heuristics ask."""

    whole: Cases
    cases: Cases
    rankings: dict[Any, Ranking]

    def __getattr__(self, name: str) -> Any:
        return getattr(self.cases, name)

    def take(self, which: NDArray[np.bool_]) -> "_Remembering":
        return _Remembering(self.whole, self.cases.take(which), self.rankings)

    def rank(self, method: Any, web: SearchEngine) -> Ranking:
        if learns(method):
            return self.cases.rank(method, web)
        if method not in self.rankings:
            self.rankings[method] = self.whole.rank(method, web)
        return self.rankings[method].take(np.isin(self.rankings[method].cases, self.cases.numbers))


@dataclass(kw_only=True, eq=False)
class AdaptiveTask(Task):
    """`labelled` is never used itself, so that a copy of it has cold caches."""

    kind: str  # of the methods, in the registry
    labelled: Cases
    web: SearchEngine
    folds: Rows  # by case
    rounds: int
    metrics: Sequence[Metric] = _METRICS
    plot: tuple[str, str] | None = ("escalated", "accuracy")

    def build(self, spec: str) -> Escalation:
        method = build(spec, self.kind)
        if not isinstance(method, Escalation):
            raise InputError(f"{spec} is not adaptive; write adaptive(weak=..., strong=...)")
        return method

    def evaluate(self, method: Escalation) -> Outcomes:
        cases, web = self._warm
        weak, strong, escalated = np.zeros((3, len(self.folds)))
        for held in splits(self.folds) if learns(method) else [np.ones(len(self.folds), np.bool_)]:
            fitted = method.fitted(cases.take(~held), web) if learns(method) else method
            some = cases.take(held)
            first = some.rank(fitted.weak, web)
            escalated[held], weak[held] = fitted.doubtful(some, first, web), some.accuracy(first)
            strong[held] = some.accuracy(fitted.escalate(some, first, held[held], web).ranking)

        def adaptively(cases: Cases, web: SearchEngine) -> None:
            first = cases.rank(fitted.weak, web)
            fitted.doubtful(cases, first, web)  # for its cost; the held-out decisions are the ones followed
            fitted.escalate(cases, first, escalated > 0, web)

        accuracy = np.where(escalated, strong, weak)
        costs = self._costs(adaptively)
        if method.strong not in self._alone:
            self._alone[method.strong] = self._costs(lambda cases, web: cases.rank(method.strong, web))
        costs |= {f"strong_{name}": cost for name, cost in self._alone[method.strong].items()}
        return {
            "accuracy": accuracy,
            "over_random": accuracy - (weak + escalated.mean() * (strong - weak)),
            "weak_accuracy": weak,
            "strong_accuracy": strong,
            "escalated": escalated,
            **{name: np.full(len(weak), cost / len(weak)) for name, cost in costs.items()},
        }

    @cached_property
    def _warm(self) -> tuple[Any, Any]:
        cases = deepcopy(self.labelled)
        return _Remembering(cases, cases, {}), RememberingEngine(self.web)

    @cached_property
    def _alone(self) -> dict[Any, dict[str, float]]:
        """Each strong method's costs on every case."""
        return {}

    def _costs(self, work: Callable[[Cases, Any], object]) -> dict[str, float]:
        milliseconds = np.inf
        for _ in range(self.rounds):
            cases, meter = deepcopy((self.labelled, Meter(self.web)))
            started = time.process_time()
            work(cases, meter)
            milliseconds = min(milliseconds, 1000 * (time.process_time() - started))
        return {"queries": meter.queries, "pages": len(meter.pages), "milliseconds": milliseconds}


@dataclass(frozen=True)
class AdaptiveShortForms:
    """Adaptive querying for short forms: accuracy, share escalated, queries, pages and time."""

    rounds: int = 1  # of timing; the quickest counts

    def __post_init__(self) -> None:
        check_range(self, "rounds", 1, 100)

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        for name, asked, web, folds in gold_sets(inputs):
            task = AdaptiveTask(
                name=name, cases=asked.forms.shorts, methods=[], note=_NOTE.format("ranked precision"),
                kind="expander", labelled=asked, web=_searchable(web, inputs), folds=folds,
                rounds=self.rounds,
            )  # fmt: skip
            yield from _by_pair(task, _THESIS | _LETTERS, inputs)


@dataclass(frozen=True)
class AdaptiveSplitNames(AdaptiveShortForms):
    """Adaptive querying for the split names of cases.jsonl."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        listed = listed_cases(inputs)
        pairs, folds = listed.pairs, np.zeros(len(listed.pairs.profiles), np.int64)
        folds[pairs.canonical] = np.repeat(listed.folds, np.diff(listed.starts))
        blocks = Blocks.of(pairs, listed.same)
        task = AdaptiveTask(
            name="cases", cases=[pairs.profiles.names[name] for name in blocks.numbers], methods=[],
            note=_NOTE.format("P=R@k"), kind="method", labelled=blocks, web=_searchable(listed.web, inputs),
            folds=folds[blocks.numbers], rounds=self.rounds,
        )  # fmt: skip
        yield from _by_pair(task, _THESIS | _SPELLING, inputs)


def _by_pair(task: AdaptiveTask, sweeps: Mapping[str, Sequence[str]], inputs: Inputs) -> list[Task]:
    """A task for each pair of a weak and a strong method, since only their figures compare."""
    if inputs.own_methods:
        return [task]
    return [replace(task, name=f"{task.name}: {name}", methods=methods) for name, methods in sweeps.items()]


def _searchable(web: SearchEngine | None, inputs: Inputs) -> SearchEngine:
    if web is None:
        raise InputError(f"{inputs.data} has no folder crawl/ to search; give --index")
    return web
