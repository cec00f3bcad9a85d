"""The network's size and shape at the end of each year, and as a whole."""

from typing import Any

import numpy as np
import pyarrow as pa

from linker.network.arrays import Ints
from linker.network.collaboration import Collaboration, Papers
from linker.network.distances import Sampling, diameter, mean_distance
from linker.network.graph import Graph, clustering, components, subgraph

_OF_ONE_YEAR = ["year", "new_authors", "active_authors", "new_papers", "papers_per_active_author"]
_FIRST = ["year", "authors", "giant_share", "clustering", "mean_distance"]


def measure_years(papers: Papers, network: Collaboration, sampling: Sampling) -> dict[str, pa.Table]:
    """`yearly`; `summary`, which has the records with no year too; and the `components` of both."""
    growth, sizes = network.growth, np.diff(network.wrote.indptr)
    arrivals = np.diff(growth.nodes, prepend=0)
    rows: list[dict[str, Any]] = []
    by_size = []
    papers_so_far = authorships_so_far = 0
    for period, year in enumerate([*papers.years.tolist(), None]):
        written = network.wrote[np.flatnonzero((papers.periods == period) & (sizes > 0))]
        new_papers, active = written.shape[0], len(np.unique(written.indices))
        papers_so_far += new_papers
        authorships_so_far += written.nnz
        if new_papers:  # otherwise the whole network is the last year's
            shape, component_sizes = measure_shape(growth.until(period), sampling)
        totals = {"papers": papers_so_far, "papers_per_author": authorships_so_far / shape["authors"]}
        own = (year, int(arrivals[period]), active, new_papers, written.nnz / max(active, 1))
        team = authorships_so_far / papers_so_far if year is None else written.nnz / new_papers
        rows.append(dict(zip(_OF_ONE_YEAR, own, strict=True)) | totals | {"authors_per_paper": team} | shape)
        by_size += [
            (year, *found) for found in zip(*np.unique(component_sizes, return_counts=True), strict=True)
        ]
    table = pa.Table.from_pylist(rows, _schema(rows[0]))
    counts = dict(zip(["year", "size", "components"], zip(*by_size, strict=True), strict=True))
    return {
        "yearly": table[:-1].select(list(dict.fromkeys([*_FIRST, *table.column_names]))),
        "summary": table[-1:].drop_columns(_OF_ONE_YEAR),
        "components": pa.table(counts, pa.schema(dict.fromkeys(counts, pa.int64()))),
    }


def _schema(row: dict[str, Any]) -> pa.Schema:
    return pa.schema(
        {name: pa.float64() if isinstance(value, float) else pa.int64() for name, value in row.items()}
    )


def measure_shape(graph: Graph, sampling: Sampling) -> tuple[dict[str, Any], Ints]:
    """The figures of one graph, and its components' sizes."""
    authors = graph.shape[0]
    sizes, members = components(graph)
    giant, coefficients = subgraph(graph, members), clustering(graph)
    longest, at_most = diameter(giant)
    figures = {
        "authors": authors,
        "collaborations": graph.nnz // 2,
        "collaborators_per_author": graph.nnz / authors,
        "components": len(sizes),
        "giant": len(members),
        "giant_share": len(members) / authors,
        "second_component": int(sizes[1:2].sum()),
        "clustering": coefficients.mean(),
        "giant_clustering": coefficients[members].mean(),
        **mean_distance(giant, sampling)._asdict(),
        "diameter": longest,
        "diameter_at_most": at_most,
    }
    return figures, sizes
