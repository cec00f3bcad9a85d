"""`namelink network`: every figure of the collaboration network, for each way to say who is who."""

from dataclasses import dataclass
from os import PathLike
from typing import Any

import pyarrow as pa

from corpora.records import Columns
from indexer.workers import Progress, Workers, no_progress
from linker.network import authors
from linker.network.attachment import measure_attachment
from linker.network.collaboration import Papers, collaborate, read_papers
from linker.network.distances import Sampling
from linker.network.outputs import REPORT, Drawing, stack, write_result
from linker.network.venues import Venues, pair_numbers, relate_venues
from linker.network.views import LABELS, NAMES, View, make_views
from linker.network.yearly import measure_years
from linker.profiles import MAX_COAUTHORS
from linker.results import check_folder

WORTH_WORKERS = 100_000  # authorships; below this, starting workers takes as long as they save

_SUFFIXES = {view: "" if view == NAMES else f"-{view}" for view in LABELS}
_FILES_BY_VIEW = [
    name.format(suffix)
    for name in ("yearly{}.csv", "coauthors{}.graphml", "venues{}.graphml")
    for suffix in _SUFFIXES.values()
]


@dataclass(frozen=True)
class Network:
    """Arrow tables and graphs, each under the name of its file."""

    tables: dict[str, pa.Table]
    graphs: dict[str, Drawing]

    @property
    def yearly(self) -> pa.Table:
        return self.tables["yearly"]


def analyse_network(
    records: Any,
    *,
    entities: Any = None,
    people: Any = None,
    out: str | PathLike[str] | None = None,
    columns: Columns | None = None,
    samples: int = Sampling.samples,
    seed: int = 0,
    max_authors: int = MAX_COAUTHORS,
    venue_series: bool = True,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Network:
    """Measure the network of names as given and of abbreviated names, and of a link result if one is given.

    `entities` and `people` are that result's folder, or its entities.csv and authorships.csv, or frames.
    """
    sampling, workers = Sampling(samples, seed), Workers(jobs, scheduler)
    if out is not None:
        check_folder(out, "network", ["yearly.csv", "authors.csv", "venues.csv", REPORT])
    progress("Reading records", 0, 0)
    profiles, papers = read_papers(records, columns, max_authors)
    views, venues = make_views(profiles, entities, people), Venues.of(profiles, venue_series)
    if not scheduler and len(profiles.authorship_names) < WORTH_WORKERS:
        workers = Workers(1)
    del profiles
    measured: dict[str, Network] = {}
    progress("Measuring", 0, len(views))
    results = workers.map(_measure, [(papers, view, venues, sampling) for view in views])
    for view, result in zip(views, results, strict=True):
        measured[view.name] = result
        progress("Measuring", len(measured), len(views))
    network = _combine(measured)
    if out is not None:
        from linker.network.report import write_network_report

        progress("Writing", 0, 0)
        with write_result(out, network.tables, network.graphs, _FILES_BY_VIEW) as report:
            by_view = {name: result.tables for name, result in measured.items()}
            write_network_report(report, by_view, max_authors, venues.compared)
    return network


def _measure(papers: Papers, view: View, venues: Venues, sampling: Sampling) -> Network:
    network = collaborate(papers, view)
    growth = network.growth
    by_author = authors.measure_authors(papers, network, view, sampling)
    attachment, exponent = measure_attachment(growth, len(papers.years))
    tables = {
        **measure_years(papers, network, sampling),
        "authors": by_author,
        "top-authors": authors.top_authors(by_author),
        "distributions": authors.distributions(by_author),
        "power-laws": authors.power_laws(by_author, sampling.seed),
        "attachment": attachment,
        **relate_venues(venues, network.wrote),
    }
    more = {"attachment_exponent": exponent, **papers.counts(), "unlisted_authorships": view.unlisted}
    for name, value in more.items():
        tables["summary"] = tables["summary"].append_column(name, [[value]])
    nodes = by_author.drop_columns(["closeness_error", "betweenness_error"])
    edges = {"source": growth.edges[:, 0], "target": growth.edges[:, 1], "weight": network.joint_papers}
    graphs = {
        "coauthors": Drawing(
            nodes.rename_columns({"id": "key", "name": "label"}),  # Gephi keeps "id" for itself
            pa.table(edges | {"first_year": authors.years_of(papers, growth.born)}),
        )
    }
    if venues.compared:
        pairs = tables["venue-pairs"]
        one, other = pair_numbers(venues.names, pairs)
        graphs["venues"] = Drawing(
            tables["venues"][: venues.compared].rename_columns({"venue": "label"}),
            pa.table({"source": one, "target": other, "weight": pairs["jaccard"]}),
        )
    return Network(tables, graphs)


def _combine(measured: dict[str, Network]) -> Network:
    """Each view has its own yearly table and graphs. The other tables gain a column `view`."""
    tables = {f"yearly{_SUFFIXES[view]}": result.yearly for view, result in measured.items()}
    for name in measured[NAMES].tables:
        if name != "yearly":
            tables[name] = stack({view: result.tables[name] for view, result in measured.items()}, "view")
    graphs = {
        name + _SUFFIXES[view]: graph
        for view, result in measured.items()
        for name, graph in result.graphs.items()
    }
    return Network(tables, graphs)
