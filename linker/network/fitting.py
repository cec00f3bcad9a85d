"""Fits the models to a network, and measures how near each comes to it."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pyarrow as pa
from scipy.optimize import brentq, minimize_scalar

from linker.network.distances import Sampling, mean_distance
from linker.network.graph import Graph, Growth, Ints, clustering, components, degrees, graph_of, subgraph
from linker.network.models import MOST_INTERNAL, PUBLISHED, Model

OBSERVED = "observed"
CHECKPOINTS = 8  # periods at which the networks are compared
LEAST_PERIODS = 3
LOCALITIES = (0.0, 0.5, 1.0)  # clustering rises smoothly with locality, so the rest is interpolated


def can_fit(growth: Growth, periods: int) -> bool:
    return periods >= LEAST_PERIODS and bool((growth.born < periods).any())


def fit_models(growth: Growth, periods: int, seed: int) -> dict[str, Model]:
    """AB; the thesis's model with its published locality; and that model with locality fitted to clustering.

    Links, the share of internal ones and its rise are counted from the network, so that each model expects
    as many links as it has. A collaboration is never undone, so nothing is rewired.
    """
    nodes = growth.nodes[:periods]
    arrivals = np.diff(nodes, prepend=0)
    dated = growth.born < periods
    born = growth.born[dated]
    among_old = growth.edges[dated].max(axis=1) < (nodes - arrivals)[born]
    internal = np.bincount(born[among_old], minlength=periods)
    most_odds = MOST_INTERNAL / (1 - MOST_INTERNAL)
    links = max((~among_old).sum(), len(born) / most_odds) / nodes[-1]
    steps = internal / links  # steps that add internal links, by period
    ab = Model(float(links), float(steps.sum() / (steps.sum() + nodes[-1])))

    def with_rise(rise: float) -> Model:
        """The model that rises so fast and expects the right number of internal links."""

        def excess(log_first: float) -> float:
            chance = replace(ab, internal=np.exp(log_first), rise=rise).internal_by_period(periods)
            return arrivals @ (chance / (1 - chance)) - steps.sum()

        bounds = (-700, np.log(MOST_INTERNAL) - 1e-9)
        found = brentq(excess, *bounds) if excess(bounds[0]) < 0 < excess(bounds[1]) else bounds[0]
        return replace(ab, internal=float(np.exp(found)), rise=float(rise))

    def surprise(rise: float) -> float:
        chance = with_rise(rise).internal_by_period(periods)
        return -(steps @ np.log(chance) + arrivals @ np.log1p(-chance))

    rising = with_rise(minimize_scalar(surprise, bounds=(0, 1), method="bounded").x) if steps.any() else ab
    finals = (list(replace(rising, locality=locality).grow(nodes, seed))[-1] for locality in LOCALITIES)
    reached = np.maximum.accumulate([clustering(graph_of(edges, nodes[-1])).mean() for edges in finals])
    locality = np.interp(clustering(growth.until(periods - 1)).mean(), reached, LOCALITIES)
    return {
        "ab": ab,
        "thesis": replace(rising, locality=PUBLISHED["thesis"].locality),
        "thesis-fitted": replace(rising, locality=float(locality)),
    }


def compare_models(growth: Growth, years: Ints, sampling: Sampling) -> dict[str, pa.Table]:
    """The fitted parameters with each model's errors, and the growth and the degrees behind those errors."""
    nodes = growth.nodes[: len(years)]
    wanted = np.linspace(0, np.sqrt(nodes[-1]), CHECKPOINTS + 1)[1:] ** 2  # closer together while it is small
    checks = np.unique([*np.searchsorted(nodes, wanted[:-1]), len(nodes) - 1])
    models = fit_models(growth, len(years), sampling.seed)
    rough = replace(sampling, samples=min(sampling.samples, 128))
    traces = {OBSERVED: trace(map(growth.until, checks), rough)}
    for name, model in models.items():
        grown = enumerate(model.grow(nodes, sampling.seed))
        traces[name] = trace((graph_of(edges, nodes[at]) for at, edges in grown if at in checks), rough)
    return {
        "models": pa.Table.from_pylist(
            [
                {"model": name, **asdict(model), **_errors(traces[OBSERVED], traces[name])}
                for name, model in models.items()
            ]
        ),
        **trace_tables(traces, "year", years[checks]),
    }


Trace = tuple[list[dict[str, Any]], Ints]  # a row for each checkpoint; the last one's nodes by degree


def trace(graphs: Iterable[Graph], sampling: Sampling) -> Trace:
    rows = []
    for graph in graphs:
        giant = subgraph(graph, components(graph)[1])
        size = {"nodes": graph.shape[0], "edges": graph.nnz // 2}
        rows.append(size | {"clustering": clustering(graph).mean()} | mean_distance(giant, sampling)._asdict())
    return rows, np.bincount(degrees(graph))


def trace_tables(traces: dict[str, Trace], time: str, times: Ints) -> dict[str, pa.Table]:
    growth = [
        {"model": name, time: int(when), **row}
        for name, (rows, _) in traces.items()
        for when, row in zip(times, rows, strict=True)
    ]
    by_degree = [
        {"model": name, "degree": int(degree), "nodes": int(counts[degree])}
        for name, (_, counts) in traces.items()
        for degree in np.flatnonzero(counts)
    ]
    return {"model-growth": pa.Table.from_pylist(growth), "model-degrees": pa.Table.from_pylist(by_degree)}


def _errors(observed: Trace, modelled: Trace) -> dict[str, float]:
    """The widest gap between the cumulative degree shares, and the mean gaps over the checkpoints."""
    width = max(len(observed[1]), len(modelled[1]))
    ours, theirs = (np.pad(c, (0, width - len(c))).cumsum() / c.sum() for c in (observed[1], modelled[1]))

    def gap(column: str) -> float:
        gaps = np.array([abs(a[column] - b[column]) for a, b in zip(observed[0], modelled[0], strict=True)])
        return float(np.nanmean(gaps)) if np.isfinite(gaps).any() else np.nan

    return {
        "degree_gap": float(np.abs(ours - theirs).max()),
        "distance_gap": gap("mean_distance"),
        "clustering_gap": gap("clustering"),
    }
