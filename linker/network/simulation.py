"""`namelink network simulate`: grows the models, alone or beside the network that they were fitted to."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from corpora.records import Columns
from indexer.errors import InputError
from indexer.workers import Progress, Workers, no_progress
from linker.network.arrays import Ints
from linker.network.collaboration import collaborate, read_papers
from linker.network.distances import Sampling, mean_distance
from linker.network.fitting import FITTED, fit_models
from linker.network.graph import Graph, clustering, components, degrees, graph_of, subgraph
from linker.network.models import MOST_LINKS, PUBLISHED, Model
from linker.network.outputs import REPORT, Drawing, stack, write_result
from linker.network.views import chosen_view
from linker.profiles import MAX_COAUTHORS
from linker.results import check_folder

OBSERVED = "observed"
CHECKPOINTS = 8  # periods at which the networks are measured
NODES, PERIODS, RUNS, SAMPLES = 10_000, 10, 3, 128
MOST_PERIODS = MOST_RUNS = 1000
WORTH_WORKERS = 1_000_000  # nodes, over all runs


@dataclass(frozen=True)
class Simulation:
    """Arrow tables, and each model's graph from its first run, under the names of their files."""

    tables: dict[str, pa.Table]
    graphs: dict[str, Drawing]


class _Trace(NamedTuple):
    growth: pa.Table  # a row for each checkpoint
    by_degree: Ints  # the last checkpoint's nodes
    edges: Ints | None = None


def simulate_network(
    records: Any = None,
    *,
    entities: Any = None,
    people: Any = None,
    out: str | PathLike[str] | None = None,
    columns: Columns | None = None,
    models: Sequence[str] = (),
    nodes: int | None = None,
    periods: int | None = None,
    runs: int | None = None,
    samples: int = SAMPLES,
    seed: int = 0,
    max_authors: int = MAX_COAUTHORS,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
    **parameters: float | None,
) -> Simulation:
    """With records, fit the models and grow them as the records grew. Without, grow `nodes` over `periods`.

    `parameters` (links, internal, rewiring, rise, locality) replace the fitted or published ones.
    """
    sampling, workers = Sampling(samples, seed), Workers(jobs, scheduler)
    runs = _within("runs", runs, 1 if records is None else RUNS, MOST_RUNS)
    if out is not None:
        check_folder(out, "network", ["models.csv", REPORT])
    traces: dict[str, list[_Trace]] = {}
    if records is None:
        if entities is not None or people is not None:
            raise InputError("--entities and --people need the records that were linked")
        nodes = _within("nodes", nodes, NODES, MOST_LINKS)
        times = np.arange(1, min(nodes, _within("periods", periods, PERIODS, MOST_PERIODS)) + 1)
        sizes, known = nodes * times // len(times), PUBLISHED
        checks = _checkpoints(sizes)
    else:
        if nodes is not None or periods is not None:
            raise InputError("the records decide --nodes and --periods; leave those out, or the records")
        progress("Fitting", 0, 0)
        profiles, papers = read_papers(records, columns, max_authors)
        growth, times = collaborate(papers, chosen_view(profiles, entities, people)).growth, papers.years
        sizes, known = growth.nodes[: len(times)], fit_models(growth, len(times), seed)
        checks = _checkpoints(sizes)
        traces[OBSERVED] = [_trace(map(growth.until, checks), sampling)]
    chosen = _choose(known, models, parameters)
    for model in chosen.values():
        model.check_size(sizes)
    names = [name for name in chosen for _ in range(runs)]
    tasks = [
        (model, sizes, checks, replace(sampling, seed=seed + run), run == 0)
        for model in chosen.values()
        for run in range(runs)
    ]
    if not scheduler and sizes[-1] * len(tasks) < WORTH_WORKERS:
        workers = Workers(1)
    progress("Growing", 0, len(tasks))
    for done, (name, trace) in enumerate(zip(names, workers.map(_run, tasks), strict=True), 1):
        traces.setdefault(name, []).append(trace)
        progress("Growing", done, len(tasks))
    when = "period" if records is None else "year"
    graphs = {
        name: _drawing(traces[name][0], when, np.repeat(times, np.diff(sizes, prepend=0))) for name in chosen
    }
    simulation = Simulation(_tables(chosen, traces, when, times[checks]), graphs)
    if out is not None:
        from linker.network.report import write_simulation_report

        progress("Writing", 0, 0)
        sometimes = [f"{name}.graphml" for name in (*PUBLISHED, FITTED)]
        with write_result(out, simulation.tables, simulation.graphs, sometimes) as report:
            write_simulation_report(report, simulation.tables, when)
    return simulation


def _within(name: str, given: int | None, default: int, most: int) -> int:
    if given is not None and not 1 <= given <= most:
        raise InputError(f"{name} must be from 1 to {most:,}, not {given}")
    return given or default


def _choose(known: dict[str, Model], names: Sequence[str], parameters: dict[str, Any]) -> dict[str, Model]:
    """AB has neither rise nor locality, so those leave it alone."""
    for name in names:
        if name not in known:
            raise InputError(f'there is no model "{name}" here; choose from {", ".join(known)}')
    given = {name: value for name, value in parameters.items() if value is not None}
    basic = {name: value for name, value in given.items() if name not in ("rise", "locality")}
    return {name: replace(known[name], **(basic if name == "ab" else given)) for name in names or known}


def _checkpoints(sizes: Ints) -> Ints:
    """Periods evenly spaced by the root of the network's size, so closer together while it is small."""
    wanted = np.linspace(0, np.sqrt(sizes[-1]), CHECKPOINTS + 1)[1:-1] ** 2
    return np.unique([*np.searchsorted(sizes, wanted), len(sizes) - 1])


def _run(model: Model, sizes: Ints, checks: Ints, sampling: Sampling, keep_edges: bool) -> _Trace:
    stages = []

    def graphs() -> Iterable[Graph]:
        for period, edges in enumerate(model.grow(sizes, sampling.seed)):
            stages.append(edges)
            if period in checks:
                yield graph_of(edges, sizes[period])

    trace = _trace(graphs(), sampling)
    return trace._replace(edges=stages[-1] if keep_edges else None)


def _trace(graphs: Iterable[Graph], sampling: Sampling) -> _Trace:
    rows = []
    for graph in graphs:
        giant = subgraph(graph, components(graph)[1])
        shape = {
            "nodes": int(graph.shape[0]),
            "edges": graph.nnz // 2,
            "clustering": clustering(graph).mean(),
        }
        rows.append(shape | mean_distance(giant, sampling)._asdict())
    return _Trace(pa.Table.from_pylist(rows), np.bincount(degrees(graph)))


def _drawing(trace: _Trace, when: str, arrivals: Ints) -> Drawing:
    assert trace.edges is not None
    return Drawing(
        pa.table({when: arrivals}), pa.table({"source": trace.edges[:, 0], "target": trace.edges[:, 1]})
    )


def _tables(
    models: dict[str, Model], traces: dict[str, list[_Trace]], when: str, times: Ints
) -> dict[str, pa.Table]:
    rows, growth, by_degree = [], {}, {}
    for name, runs in traces.items():
        growth[name] = stack(
            {run: trace.growth.add_column(0, when, [times]) for run, trace in enumerate(runs, 1)}, "run"
        )
        by_degree[name] = stack({run: _degree_table(trace) for run, trace in enumerate(runs, 1)}, "run")
        if name in models:
            for run, trace in enumerate(runs, 1):
                gaps = _gaps(traces[OBSERVED][0], trace) if OBSERVED in traces else {}
                rows.append(
                    {
                        "model": name,
                        "run": run,
                        **asdict(models[name]),
                        **trace.growth.to_pylist()[-1],
                        **gaps,
                    }
                )
    return {
        "models": pa.Table.from_pylist(rows),
        "model-growth": stack(growth, "model"),
        "model-degrees": stack(by_degree, "model"),
    }


def _degree_table(trace: _Trace) -> pa.Table:
    found = np.flatnonzero(trace.by_degree)
    return pa.table({"degree": found, "nodes": trace.by_degree[found]})


def _gaps(observed: _Trace, modelled: _Trace) -> dict[str, float]:
    """The widest gap between the cumulative degree shares, and the mean gaps over the checkpoints."""
    counts = observed.by_degree, modelled.by_degree
    width = max(map(len, counts))
    ours, theirs = (np.pad(count, (0, width - len(count))).cumsum() / count.sum() for count in counts)

    def gap(column: str) -> float:
        gaps = np.abs(observed.growth[column].to_numpy() - modelled.growth[column].to_numpy())
        return float(np.nanmean(gaps)) if np.isfinite(gaps).any() else np.nan

    return {
        "degree_gap": float(np.abs(ours - theirs).max()),
        "distance_gap": gap("mean_distance"),
        "clustering_gap": gap("clustering"),
    }
