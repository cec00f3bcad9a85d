"""The charts of a benchmark's report, drawn from rows of its summary."""

import re
import textwrap
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from markupsafe import Markup
from matplotlib.axes import Axes

from linker.evaluation.suite import Metric
from linker.report.charts import chart

Row = Mapping[str, Any]
Curves = Mapping[str, Sequence[tuple[float, Row]]]  # by label: each point's x and row

MAX_BARS, MAX_CURVES = 40, 8
_NUMBER_OPTION = re.compile(
    r"\b(?!heuristic=)(\w+)=(\d+(?:\.\d+)?)(?=[,)])"
)  # a heuristic's number is a name


def bars(rows: Sequence[Row], metric: Metric) -> Markup:
    """A bar for each method, with its interval."""
    rows = rows[:MAX_BARS]
    labels = [_wrapped(row["method"], 60) for row in rows]
    if crowded := any("\n" in label for label in labels):  # labels that are cut short may read alike
        labels = [f"{place}. {label}" for place, label in enumerate(labels, 1)]

    def draw(axes: Axes) -> None:
        value, low, high = _figures(rows, metric)
        axes.barh(range(len(rows)), value, 0.65)
        axes.hlines(range(len(rows)), low, high, "#1d2530")
        axes.set_yticks(range(len(rows)), labels, fontsize=9)
        axes.set(xlabel=metric.label, ylim=(len(rows) - 0.4, -0.6))
        axes.grid(axis="y", visible=False)

    return chart(draw, 10, 0.8 + (0.42 if crowded else 0.32) * len(rows))


def curves(lines: Curves, axis: str, metric: Metric) -> Markup:
    """A line for each label, with its interval as a band."""
    shown = list(lines.items())[:MAX_CURVES]

    def draw(axes: Axes) -> None:
        for label, points in shown:
            places, rows = zip(*sorted(points, key=lambda point: point[0]), strict=True)
            value, low, high = _figures(rows, metric)
            (line,) = axes.plot(places, value, marker="o", label=_wrapped(label, 42))
            axes.fill_between(places, low, high, color=line.get_color(), alpha=0.12, linewidth=0)
        axes.set(xlabel=axis, ylabel=metric.label)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), fontsize=9)

    return chart(draw, 10, 3.8)


def scatter(rows: Sequence[Row], across: Metric, up: Metric) -> Markup:
    """A point for each method, marked with its place in the table."""

    def draw(axes: Axes) -> None:
        xs, ys = _figures(rows, across)[0], _figures(rows, up)[0]
        axes.scatter(xs, ys)
        places = defaultdict(list)  # methods that fall on one spot share a label
        for place, point in enumerate(zip(xs.round(2), ys.round(3), strict=True), 1):
            places[point].append(place)
        for shared in places.values():
            point, label = (xs[shared[0] - 1], ys[shared[0] - 1]), ", ".join(map(str, shared))
            axes.annotate(label, point, xytext=(4, 4), textcoords="offset points", fontsize=9)
        axes.set(xlabel=across.label, ylabel=up.label)
        axes.margins(0.08)

    return chart(draw, 10, 3.8)


def swept(rows: Sequence[Row]) -> dict[str, Curves]:
    """By option, the methods that differ only in that option's number, where there are three or more."""
    found: dict[tuple[str, str], list[tuple[float, Row]]] = defaultdict(list)
    for row in rows:
        spec = row["method"]
        for option in _NUMBER_OPTION.finditer(spec):
            label = f"{spec[: option.start(2)]}…{spec[option.end(2) :]}"
            found[option[1], label].append((float(option[2]), row))
    lines: dict[str, Any] = defaultdict(dict)
    for (name, label), points in found.items():
        if len(points) > 2:
            lines[name][label] = points
    return dict(lines)


def _figures(rows: Sequence[Row], metric: Metric) -> list[Any]:
    return [np.array([row.get(metric.name + end) for row in rows], float) for end in ("", "_low", "_high")]


def _wrapped(label: str, width: int) -> str:
    return textwrap.fill(label, width, max_lines=2, placeholder="…")
