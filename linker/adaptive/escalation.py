"""Algorithm 1: rank every case with the weak method, and the doubtful ones again with the strong one."""

import time
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.adaptive.cases import Cases
from linker.adaptive.heuristics import SEARCHING, THRESHOLDS, Heuristic, Shared, Signs, fit_gains
from linker.adaptive.ranking import Ranking
from linker.methods.base import Scores
from linker.methods.checks import check_range


class Outcome(NamedTuple):
    ranking: Ranking
    escalated: NDArray[np.bool_]  # by case
    strong_seconds: float


@dataclass(frozen=True)
class Escalation:
    """A case is escalated if its confidence is under `threshold`, and among the lowest `budget` of them.

    With neither, `fit` finds the lowest threshold that keeps `keep` of the strong method's accuracy.
    """

    weak: Any = None
    strong: Any = None
    heuristic: Heuristic = 4
    threshold: float | None = None
    budget: float | None = None
    keep: float = 0.98
    shared: Shared = "urls"
    gains: tuple[float, ...] = field(default=(), repr=False)  # the learned heuristic's weights

    def __post_init__(self) -> None:
        check_range(self, "keep", 0, 1)
        if self.budget is not None:
            check_range(self, "budget", 0, 1)
        if self.threshold is not None and np.isnan(self.threshold):
            raise InputError("the option threshold must be a number")

    @property
    def needs_web(self) -> bool:
        return self.weak.needs_web or self.strong.needs_web or self.heuristic in (*SEARCHING, "learned")

    @property
    def learns(self) -> bool:
        return self._open or self.heuristic == "learned" or _learns(self.weak) or _learns(self.strong)

    @property
    def _open(self) -> bool:
        return self.threshold is None and self.budget is None

    def run(self, cases: Cases, web: SearchEngine | None) -> Outcome:
        first = cases.rank(self.weak, web)
        return self.escalate(cases, first, self.doubtful(cases, first, web), web)

    def doubtful(self, cases: Cases, first: Ranking, web: SearchEngine | None) -> NDArray[np.bool_]:
        """By case, whether the weak method's ranking is likely to be wrong."""
        signs = Signs(cases, first, self.weak, web)
        confidence = self._confidence(signs)
        threshold = THRESHOLDS[self.heuristic] if self._open else self.threshold
        doubtful = np.ones(len(confidence), np.bool_) if threshold is None else _below(confidence, threshold)
        if self.budget is not None:
            lots = np.random.default_rng(0).permutation(len(confidence))  # so that input order cannot decide
            order = np.lexsort((lots, confidence))
            doubtful[order[int(self.budget * len(order) + 1e-9) :]] = False
        return doubtful

    def escalate(
        self, cases: Cases, first: Ranking, which: NDArray[np.bool_], web: SearchEngine | None
    ) -> Outcome:
        """The strong method sees only these cases. Where it has no evidence, the weak one's answer stands."""
        if not which.any():
            return Outcome(first, which, 0)
        started = time.perf_counter()
        second = cases.take(which).rank(self.strong, web)
        ranking = Ranking.joined([first.take(~np.isin(first.cases, second.cases)), second])
        return Outcome(ranking, which, time.perf_counter() - started)

    def fitted(self, cases: Cases, web: SearchEngine | None) -> Self:
        """With both methods fitted if they learn, and a threshold if it had neither that nor a budget."""
        weak, strong = (cases.fit(one, web) if _learns(one) else one for one in (self.weak, self.strong))
        fitted = replace(self, weak=weak, strong=strong)
        if not self._open and self.heuristic != "learned":
            return fitted
        first = cases.rank(weak, web)
        second = fitted.escalate(cases, first, np.ones(len(cases.numbers), np.bool_), web).ranking
        signs, before, after = Signs(cases, first, weak, web), cases.accuracy(first), cases.accuracy(second)
        if self.heuristic == "learned":
            fitted = replace(fitted, gains=fit_gains(signs.together(), after - before))
        if not self._open:
            return fitted
        return replace(
            fitted, threshold=lowest_threshold(fitted._confidence(signs), before, after, self.keep)
        )

    def _confidence(self, signs: Signs) -> Scores:
        if self.heuristic != "learned":
            return signs.confidence(self.heuristic, self.shared)
        if not self.gains:
            raise InputError("heuristic=learned is fitted on labelled cases; give them with --labels")
        return -(signs.together() @ self.gains[:-1] + self.gains[-1]).round(9)


def lowest_threshold(confidence: Scores, weak: Scores, strong: Scores, keep: float) -> float:
    """The threshold that escalates fewest cases and reaches `keep` of the strong method's accuracy.

    It lies halfway between two confidences, which leaves most room for new cases.
    """
    values, places = np.unique(confidence, return_inverse=True)
    reached = weak.sum() + np.cumsum([0, *np.bincount(places, strong - weak)])
    count = int(np.argmax(reached >= keep * strong.sum() - 1e-9))
    if count in (0, len(values)):
        return np.inf if count else -np.inf
    low, high = values[count - 1 : count + 1]
    return float((low + high) / 2 if np.isfinite(high) else 2 * abs(low) + 1)


def _below(confidence: Scores, threshold: float) -> NDArray[np.bool_]:
    return (confidence < threshold) | (threshold == np.inf)


def _learns(method: Any) -> bool:
    return hasattr(method, "fit") and getattr(method, "learns", True)
