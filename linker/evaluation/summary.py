"""A run's outcomes as tables: by case, by method, and by pair of methods."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
import pyarrow as pa

from linker.evaluation.statistics import holm, intervals, means, paired_p_value
from linker.evaluation.suite import Outcomes, Task

ALL = "all"
_DIGITS = 6  # enough for any figure, and hides the last bits, which depend on the order of a sum


@dataclass(frozen=True)
class Scored:
    """What came of a task, without its data."""

    task: Task
    outcomes: dict[str, Outcomes]  # by spec
    seconds: dict[str, float]

    @classmethod
    def of(cls, task: Task, outcomes: dict[str, Outcomes], seconds: dict[str, float]) -> "Scored":
        return cls(Task(**{one.name: getattr(task, one.name) for one in fields(Task)}), outcomes, seconds)

    def subsets(self) -> Iterator[tuple[str, int, dict[str, Outcomes]]]:
        """Each subset that has cases: its name, its size, and each method's outcomes on it."""
        for subset, mask in {ALL: np.ones(len(self.task.cases), np.bool_), **self.task.subsets}.items():
            if mask.any():
                outcomes: dict[str, Outcomes] = {
                    spec: {name: column[mask] for name, column in columns.items()}
                    for spec, columns in self.outcomes.items()
                }
                yield subset, int(mask.sum()), outcomes


def case_table(results: Sequence[Scored]) -> pa.Table:
    tables = [
        pa.table(
            {
                "task": pa.repeat(one.task.name, len(one.task.cases)),
                "method": pa.repeat(spec, len(one.task.cases)),
                "case": pa.array(one.task.cases, pa.string()),
                **{name.replace(" ", "_"): mask for name, mask in one.task.subsets.items()},
                **{
                    name: pa.array(column.round(_DIGITS), from_pandas=True)
                    for name, column in columns.items()
                },
            }
        )
        for one in results
        for spec, columns in one.outcomes.items()
    ]
    return pa.concat_tables(tables, promote_options="default")


def summary_table(results: Sequence[Scored], seed: int) -> pa.Table:
    """A row for each task, subset and method. Each metric has its interval in NAME_low and NAME_high."""
    rows = []
    for one in results:
        for subset, size, outcomes in one.subsets():
            for spec, columns in outcomes.items():
                row: dict[str, Any] = {"task": one.task.name, "subset": subset, "method": spec, "cases": size}
                metrics = [metric for metric in one.task.metrics if metric.formula or metric.name in columns]
                mean = means(columns)
                for metric, (low, high) in zip(metrics, intervals(columns, metrics, seed), strict=True):
                    figures = {"": metric.of(mean), "_low": low, "_high": high}
                    row |= {metric.name + end: _rounded(value) for end, value in figures.items()}
                rows.append(row)
    names = dict.fromkeys(name for row in rows for name in row)
    return pa.table({name: [row.get(name) for row in rows] for name in names})


def comparison_table(results: Sequence[Scored], seed: int, baseline: str | None = None) -> pa.Table:
    """Each method against the baseline, or else against the best, on each task's first metric."""
    rows = []
    for one in results:
        metric = one.task.metrics[0]
        for subset, _, outcomes in one.subsets():
            values = {spec: float(metric.of(means(columns))) for spec, columns in outcomes.items()}
            against = baseline or max(values, key=lambda spec: np.nan_to_num(values[spec], nan=-np.inf))
            others = [spec for spec in outcomes if spec != against]
            p_values = [paired_p_value(outcomes[spec], outcomes[against], metric, seed) for spec in others]
            for spec, *tests in zip(others, p_values, holm(p_values), strict=True):
                figures = map(_rounded, [values[spec] - values[against], *tests])
                rows.append([one.task.name, subset, metric.name, spec, against, *figures])
    schema = pa.schema(
        [(name, pa.string()) for name in ("task", "subset", "metric", "method", "against")]
        + [(name, pa.float64()) for name in ("difference", "p_value", "p_holm")]
    )
    return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)


def _rounded(value: Any) -> float | None:
    return round(float(value), _DIGITS) if np.isfinite(value) else None
