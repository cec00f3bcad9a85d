"""What a benchmark suite is: something that turns a user's data into tasks, on which methods are scored."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from linker.registry import build

if TYPE_CHECKING:
    from linker.evaluation.inputs import Inputs

Outcomes = Mapping[str, NDArray[Any]]  # columns of numbers, with an entry for each case; NaN does not count

EVIDENCE = "evidence"  # the column that says whether a method had anything to go on


class Metric(NamedTuple):
    """The mean of the column `name` over the cases, or a formula over the columns' means.

    A formula serves figures that pool counts: `lambda mean: mean["right"] / mean["predicted"]`. It is
    given arrays, one entry for each resample.
    """

    name: str
    label: str
    formula: Callable[[Outcomes], NDArray[Any]] | None = None
    digits: int = 3

    def of(self, means: Outcomes) -> NDArray[np.float64]:
        with np.errstate(divide="ignore", invalid="ignore"):
            return np.asarray(self.formula(means) if self.formula else means[self.name], np.float64)


EVIDENCE_SHARE = Metric(EVIDENCE, "cases with evidence")


@dataclass(kw_only=True, eq=False)
class Task:
    """One data set's cases. A suite subclasses it with the data and `evaluate`. It is pickled for workers."""

    name: str  # distinct within the suite
    cases: Sequence[str]  # a label for each
    methods: Sequence[str]  # the specs to score when the user gives none; they may hold sweeps
    metrics: Sequence[Metric]  # methods are ordered, drawn and tested on the first
    subsets: Mapping[str, NDArray[np.bool_]] = field(default_factory=dict)  # reported beside "all"
    note: str = ""  # what the data is, for the report; generated data says so
    position: tuple[str, float] | None = None  # (axis label, x): tasks on one axis are drawn as a curve
    plot: tuple[str, str] | None = None  # two metrics to draw against each other, a point for each method

    def build(self, spec: str) -> Any:
        """The method that a spec names. Called for every spec before any is scored, so it checks them."""
        return build(spec)

    def evaluate(self, method: Any) -> Outcomes:
        raise NotImplementedError


class Suite(Protocol):
    """A part of the kind "suite": a frozen dataclass whose fields are its options."""

    def tasks(self, inputs: "Inputs") -> Iterable[Task]: ...
