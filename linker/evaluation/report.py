"""A benchmark's report: for each task a table with intervals and tests, and its charts."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
from markupsafe import Markup

from linker.evaluation import charts
from linker.evaluation.charts import Row
from linker.evaluation.statistics import RESAMPLES
from linker.evaluation.suite import Task
from linker.evaluation.summary import Scored
from linker.report.page import write_report


def write_bench_report(
    path: Path, scored: Sequence[Scored], summary: pa.Table, comparisons: pa.Table, run: Mapping[str, Any]
) -> None:
    tests = {(row["task"], row["subset"], row["method"]): row for row in comparisons.to_pylist()}
    rows: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))  # by task and subset
    for row in summary.to_pylist():
        rows[row["task"]][row["subset"]].append(
            {**row, "test": tests.get((row["task"], row["subset"], row["method"]))}
        )
    tasks = [one.task for one in scored]
    sections = [
        {"task": task, "subsets": [_subset(task, *subset) for subset in rows[task.name].items()]}
        for task in tasks
    ]
    write_report(
        path, "bench.html", run=run, sections=sections, curves=list(_curves(tasks, rows)), resamples=RESAMPLES
    )


def _subset(task: Task, name: str, rows: Sequence[Row]) -> dict[str, Any]:
    first = task.metrics[0]
    rows = sorted(rows, key=lambda row: -(row.get(first.name) or 0))
    figures = []
    if task.position is None and len(rows) > 1:
        best = f"The best {charts.MAX_BARS} methods" if len(rows) > charts.MAX_BARS else "Each method"
        figures.append((f"{best}, with its 95% interval.", charts.bars(rows, first)))
        for option, lines in charts.swept(rows).items():
            figures.append((f"The sweep over {option}.", charts.curves(lines, option, first)))
    if task.plot and len(rows) > 1:
        across, up = ({metric.name: metric for metric in task.metrics}[name] for name in task.plot)
        figures.append(("Methods are numbered as in the table.", charts.scatter(rows, across, up)))
    against = next((row["test"]["against"] for row in rows if row["test"]), None)
    return {"name": name, "rows": rows, "against": against, "figures": figures}


def _curves(
    tasks: Sequence[Task], rows: Mapping[str, Mapping[str, Sequence[Row]]]
) -> Iterator[tuple[str, Markup]]:
    """A chart for each axis that tasks stand on, and each subset."""
    lines: dict[Any, dict[str, list[tuple[float, Row]]]] = defaultdict(lambda: defaultdict(list))
    for task in tasks:
        if task.position:
            for subset, own in rows[task.name].items():
                for row in own:
                    lines[task.position[0], subset, task.metrics[0]][row["method"]].append(
                        (task.position[1], row)
                    )
    for (axis, subset, metric), points in lines.items():
        yield f"{metric.label} against {axis}. Cases: {subset}.", charts.curves(points, axis, metric)
