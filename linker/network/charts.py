"""The charts of both reports. Each takes a table for each view or model, and draws a line for each."""

from collections.abc import Mapping, Sequence
from typing import cast

import numpy as np
import pyarrow as pa
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullLocator, PercentFormatter
from scipy.cluster import hierarchy

from linker.network.arrays import Floats
from linker.network.power_law import share_at_least
from linker.network.venues import link_venues
from linker.report.charts import COLOURS, chart

Lines = Mapping[str, pa.Table]  # by the label in the legend

_DASHES = ["-", "--", "-.", ":"]  # views often coincide, and colour alone would hide one behind another
_PLAIN = "{:,.10g}".format
_LABEL_LENGTH = 72
_CHORDS = 2  # for each venue in the graph


def over_time(lines: Lines, column: str, label: str, time: str = "year") -> Markup:
    """A sampled figure has a band of two standard errors."""

    def draw(axes: Axes) -> None:
        for (name, table), dashes in zip(lines.items(), _DASHES, strict=False):
            x, y = table[time].to_numpy(), table[column].to_numpy()
            axes.plot(x, y, dashes, label=name, marker="o" if len(x) < 12 else None, markersize=3)
            if f"{column}_error" in table.column_names:
                margin = 2 * table[f"{column}_error"].to_numpy()
                axes.fill_between(x, y - margin, y + margin, alpha=0.2, linewidth=0)
        axes.xaxis.set_major_locator(MaxNLocator(7, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
        axes.ticklabel_format(axis="x", useOffset=False)
        share = column.endswith("_share")
        axes.yaxis.set_major_formatter(
            PercentFormatter(1) if share else FuncFormatter(lambda y, _: _PLAIN(y))
        )
        axes.set(xlabel=time.capitalize(), ylabel=label)
        axes.set_ylim(bottom=0)
        _legend(axes)

    return chart(draw)


def tails(lines: Lines, value: str, count: str, label: str, noun: str, laws: Lines | None = None) -> Markup:
    """The share with at least each value, on logarithmic axes, where a power law is a straight line."""

    def draw(axes: Axes) -> None:
        for (name, table), colour in zip(lines.items(), COLOURS, strict=False):
            x, counts = table[value].to_numpy(), table[count].to_numpy()
            share = np.cumsum(counts[::-1])[::-1] / counts.sum()
            axes.plot(x[x > 0], share[x > 0], "o", markersize=2.5, color=colour, label=name)
            for law in laws[name].to_pylist() if laws else ():
                fitted = np.unique(np.geomspace(law["start"], x.max(), 20).round())
                expected = share_at_least(fitted, law["start"], law["exponent"]) * law["tail"] / counts.sum()
                axes.plot(fitted, expected, color=colour, linewidth=1)
        _logarithmic(axes, label, f"Share of {noun} at or above")

    return chart(draw)


def scatter(lines: Lines, x: str, y: str, x_label: str, y_label: str) -> Markup:
    def draw(axes: Axes) -> None:
        for (name, table), marker in zip(lines.items(), "os^v", strict=False):
            points = np.array([table[x].to_numpy(), table[y].to_numpy()])
            axes.plot(
                *points[:, (points > 0).all(axis=0)], marker, markersize=4, fillstyle="none", label=name
            )
        _logarithmic(axes, x_label, y_label)

    return chart(draw)


def _logarithmic(axes: Axes, x_label: str, y_label: str) -> None:
    if not any(np.size(line.get_xdata()) for line in axes.lines):
        axes.set(xlim=(1, 10), ylim=(0.1, 1))
    axes.set(xscale="log", yscale="log", xlabel=x_label, ylabel=y_label)
    for axis, (least, most) in ((axes.xaxis, axes.get_xlim()), (axes.yaxis, axes.get_ylim())):
        decades = 10.0 ** np.arange(np.floor(np.log10(least)), np.log10(most))
        ticks = np.outer(decades, [1] if most > 200 * least else [1, 2, 5]).ravel()
        ticks = ticks[(ticks >= least) & (ticks <= most)]
        axis.set_ticks(ticks, [np.format_float_positional(tick, 8, trim="-") for tick in ticks])
        axis.set_minor_locator(NullLocator())
    _legend(axes)


def _legend(axes: Axes) -> None:
    """Above the plot, where it hides nothing."""
    _place(axes, 0.16, 0.14, 0.1)
    spacing = {"columnspacing": 1, "handletextpad": 0.4, "borderaxespad": 0.2}
    axes.legend(loc="lower right", bbox_to_anchor=(1, 1), ncols=4, fontsize=9, **spacing)


def _place(axes: Axes, left: float, bottom: float, top: float) -> None:
    """Fixed margins, as shares of the figure. To measure the labels would triple the drawing time."""
    cast(Figure, axes.figure).set_layout_engine(None)
    axes.set_position((left, bottom, 0.98 - left, 1 - bottom - top))


def venue_hierarchy(names: Sequence[str], jaccard: Floats) -> Markup:
    """A dendrogram. Each venue has its rank by size, which is its number in `venue_graph`."""
    tree = hierarchy.dendrogram(link_venues(jaccard), no_plot=True)
    height = 1 + 0.21 * len(names)

    def draw(axes: Axes) -> None:
        branches = np.stack([1 - np.array(tree["dcoord"]), np.array(tree["icoord"])], axis=-1)
        closest = 1.1 * (jaccard - np.eye(len(jaccard))).max() or 1
        axes.add_collection(
            LineCollection(np.minimum(branches, [closest, np.inf]).tolist(), colors=COLOURS[0])
        )
        labels = [f"{_short(names[leaf])} [{leaf + 1}]" for leaf in tree["leaves"]]
        axes.set_yticks(np.arange(len(labels)) * 10 + 5, labels)
        axes.set(
            xlim=(closest, -closest / 50),
            ylim=(10 * len(labels), 0),
            xlabel="Mean Jaccard overlap of authors",
        )
        axes.grid(False, axis="y")
        _place(axes, min(0.05 + 0.0075 * max(map(len, labels)), 0.62), 0.5 / height, 0.01)

    return chart(draw, 10.5, height)


def _short(name: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(name.split())))
    half = _LABEL_LENGTH // 2
    return name if len(name) <= _LABEL_LENGTH else f"{name[: half - 1]}…{name[-half:]}"


def venue_graph(papers: Sequence[int], jaccard: Floats) -> Markup:
    """Venues round a circle in the hierarchy's order, with the strongest overlaps as chords."""
    angles = 2 * np.pi * np.argsort(hierarchy.leaves_list(link_venues(jaccard))) / len(papers)
    places = np.column_stack([np.sin(angles), np.cos(angles)])
    pairs = np.argwhere(np.triu(jaccard, 1))
    pairs = pairs[np.argsort(-jaccard[*pairs.T], kind="stable")[: _CHORDS * len(papers)]]
    strength = jaccard[*pairs.T] / jaccard[*pairs.T].max(initial=1e-9)

    def draw(axes: Axes) -> None:
        along = np.linspace(0, 1, 12)[:, None]  # curves that bend inwards, so that neighbours' chords show
        chords = [(1 - along) * one + along * other for one, other in places[pairs]]
        chords = [chord * (1 - 0.8 * along * (1 - along)) for chord in chords]
        axes.add_collection(
            LineCollection(chords, linewidths=0.3 + 4 * strength**2, colors=COLOURS[5], alpha=0.5)
        )
        axes.scatter(
            places[:, 0],
            places[:, 1],
            s=15 + 500 * np.array(papers) / max(papers),
            zorder=2,
            edgecolors="white",
        )
        for number, (x, y) in enumerate(1.17 * places, 1):
            axes.text(x, y, str(number), ha="center", va="center")
        axes.set(xlim=(-1.25, 1.25), ylim=(-1.25, 1.25), aspect="equal")
        axes.axis("off")
        _place(axes, 0.02, 0.01, 0.01)

    return chart(draw, 5.6, 4.8)
