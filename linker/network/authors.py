"""Each author's papers, collaborators and centrality, and how those are distributed."""

import numpy as np
import pyarrow as pa

from linker.network.arrays import Floats
from linker.network.collaboration import Collaboration, Papers
from linker.network.distances import Sampling, betweenness, closeness
from linker.network.graph import clustering, components, degrees, subgraph
from linker.network.power_law import PowerLaw, fit_power_law
from linker.network.views import View

TOP = 20
RANKINGS = ("papers", "collaborators", "closeness", "betweenness")
DISTRIBUTED = ("papers", "collaborators")


def measure_authors(papers: Papers, network: Collaboration, view: View, sampling: Sampling) -> pa.Table:
    """A row for each node. Those outside the giant component have no centrality."""
    growth = network.growth
    graph = growth.until(len(papers.years))
    members = components(graph)[1]
    giant = subgraph(graph, members)

    def by_node(values: Floats) -> pa.Array:
        spread = np.full(graph.shape[0], np.nan)
        spread[members] = values
        return pa.array(spread, from_pandas=True)

    near, near_error = map(by_node, closeness(giant, sampling))
    through, through_error = map(by_node, betweenness(giant, sampling))
    arrival = np.repeat(np.arange(len(growth.nodes)), np.diff(growth.nodes, prepend=0))
    return pa.table(
        {
            "id": pa.array(view.ids, pa.string()).take(network.authors),
            "name": pa.array(view.labels, pa.string()).take(network.authors),
            "first_year": years_of(papers, arrival),
            "papers": np.bincount(network.wrote.indices),
            "collaborators": degrees(graph),
            "clustering": clustering(graph),
            "closeness": near,
            "closeness_error": near_error,
            "betweenness": through,
            "betweenness_error": through_error,
        }
    )


def years_of(papers: Papers, periods: np.ndarray) -> pa.Array:
    return pa.array([*papers.years.tolist(), None], pa.int64()).take(periods)


def top_authors(authors: pa.Table) -> pa.Table:
    """Ties go by name."""
    tables = []
    for measure in RANKINGS:
        values = authors[measure].cast(pa.float64())
        scored = np.sort(values.drop_null().to_numpy())
        contenders = authors.filter(values.to_numpy() >= scored[-TOP:][0])
        best = contenders.sort_by([(measure, "descending"), ("name", "ascending")])[:TOP]
        error = f"{measure}_error"
        columns = {
            "measure": [measure] * len(best),
            "rank": np.arange(1, len(best) + 1),
            "id": best["id"],
            "name": best["name"],
            "value": best[measure].cast(pa.float64()),
            "error": best[error] if error in best.column_names else np.zeros(len(best)),
        }
        tables.append(pa.table(columns))
    return pa.concat_tables(tables)


def distributions(authors: pa.Table) -> pa.Table:
    tables = []
    for measure in DISTRIBUTED:
        values, counts = np.unique(authors[measure].to_numpy(), return_counts=True)
        tables.append(pa.table({"measure": [measure] * len(values), "value": values, "authors": counts}))
    return pa.concat_tables(tables)


def power_laws(authors: pa.Table, seed: int) -> pa.Table:
    """Each distribution's best-fitting tail, and papers from 1 on, which is what Lotka's law claims."""
    wanted = [("papers", "all", 1), *((measure, "tail", None) for measure in DISTRIBUTED)]
    rows = [
        {"measure": measure, "range": extent, **law._asdict()}
        for measure, extent, start in wanted
        if (law := fit_power_law(authors[measure].to_numpy(), start, seed))
    ]
    kinds = {name: pa.from_numpy_dtype(np.dtype(kind)) for name, kind in PowerLaw.__annotations__.items()}
    return pa.Table.from_pylist(rows, pa.schema({"measure": pa.string(), "range": pa.string(), **kinds}))
