"""The reports of `network` and `network simulate`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from linker.network import charts
from linker.network.authors import DISTRIBUTED, RANKINGS
from linker.network.venues import overlaps
from linker.network.views import LABELS, NAMES
from linker.report.page import write_report

Tables = Mapping[str, pa.Table]

SHOWN = 10  # rows of each ranking
DRAWN_VENUES = 30

_GROWTH = [
    ("new_authors", "New authors", "Authors with their first paper that year."),
    ("active_authors", "Active authors", "Authors with any paper that year."),
    ("new_papers", "Papers", "Papers published that year."),
    ("papers_per_author", "Papers per author", "Over all papers and authors up to that year."),
    ("collaborators_per_author", "Collaborators per author", "Distinct coauthors up to that year."),
    ("authors_per_paper", "Authors per paper", "Of the papers published that year."),
]
_SHAPE = [
    ("giant_share", "Giant component", "The share of authors in the largest connected group."),
    ("second_component", "Second component", "The number of authors in the next largest group."),
    ("clustering", "Clustering coefficient", "How often two of an author's collaborators work together."),
    ("giant_clustering", "Clustering in the giant", "The same, for authors of the giant component."),
    ("mean_distance", "Mean distance", "Steps between authors of the giant component, ± 2 standard errors."),
    ("diameter", "Diameter", "The longest distance in the giant component."),
]
_MODELS = {"observed": "Observed", "ab": "AB", "thesis": "Thesis", "thesis-fitted": "Thesis, fitted"}


def write_network_report(path: Path, by_view: Mapping[str, Tables], max_authors: int, compared: int) -> None:
    views = {LABELS[view]: tables for view, tables in by_view.items()}

    def lines(name: str, where: pc.Expression | None = None) -> dict[str, pa.Table]:
        return {
            view: tables[name] if where is None else tables[name].filter(where)
            for view, tables in views.items()
        }

    def by_year(wanted: list[tuple[str, str, str]]) -> list[dict[str, Any]]:
        return [
            {"title": title, "note": note, "chart": charts.over_time(lines("yearly"), column, title)}
            for column, title, note in wanted
            if len(by_view[NAMES]["yearly"])
        ]

    def distribution(measure: str) -> Any:
        own = pc.field("measure") == measure
        laws = lines("power-laws", own & (pc.field("range") == "tail"))
        return charts.tails(
            lines("distributions", own), "value", "authors", measure.capitalize(), "authors", laws
        )

    sizes = lines("components", pc.field("year").is_null())
    write_report(
        path,
        "network.html",
        summaries={view: table.to_pylist()[0] for view, table in lines("summary").items()},
        years=by_view[NAMES]["yearly"]["year"].to_pylist(),
        max_authors=max_authors,
        growth=by_year(_GROWTH),
        shape=by_year(_SHAPE),
        distributions={measure: distribution(measure) for measure in DISTRIBUTED},
        components=charts.scatter(sizes, "size", "components", "Authors in the component", "Components"),
        attachment=charts.scatter(
            lines("attachment"),
            "collaborators",
            "relative_rate",
            "Collaborators",
            "Gain, relative to the mean",
        ),
        laws={view: table.to_pylist() for view, table in lines("power-laws").items()},
        top={view: _rankings(table) for view, table in lines("top-authors").items()},
        compared=compared,
        venues={
            view: _venues(tables, min(compared, DRAWN_VENUES))
            for view, tables in views.items()
            if compared > 1
        },
    )


def _rankings(top: pa.Table) -> dict[str, list[dict[str, Any]]]:
    return {measure: top.filter(pc.field("measure") == measure)[:SHOWN].to_pylist() for measure in RANKINGS}


def _venues(tables: Tables, drawn: int) -> dict[str, Any]:
    largest = tables["venues"][:drawn].to_pydict()
    jaccard = overlaps(largest["venue"], tables["venue-pairs"])
    return {
        "drawn": drawn,
        "pairs": tables["venue-pairs"][:SHOWN].to_pylist(),
        "hierarchy": charts.venue_hierarchy(largest["venue"], jaccard),
        "graph": charts.venue_graph(largest["papers"], jaccard),
    }


def write_simulation_report(path: Path, tables: Tables, when: str) -> None:
    def by_model(name: str) -> dict[str, pa.Table]:
        table = tables[name]
        return {
            _MODELS[model]: table.filter(pc.field("model") == model)
            for model in table["model"].unique().to_pylist()
        }

    def first_runs(name: str) -> dict[str, pa.Table]:
        return {model: table.filter(pc.field("run") == 1) for model, table in by_model(name).items()}

    growth = first_runs("model-growth")
    write_report(
        path,
        "simulation.html",
        models={model: _spreads(runs) for model, runs in by_model("models").items()},
        observed=growth[_MODELS["observed"]].to_pylist()[-1] if _MODELS["observed"] in growth else None,
        verdict=verdict(tables["models"]),
        degrees=charts.tails(first_runs("model-degrees"), "degree", "nodes", "Degree", "nodes"),
        distance=charts.over_time(growth, "mean_distance", "Mean distance", when),
        clustering=charts.over_time(growth, "clustering", "Clustering coefficient", when),
    )


def _spreads(runs: pa.Table) -> dict[str, tuple[float, float]]:
    """Each column's mean and standard deviation over the runs."""
    columns = {name: runs[name].to_numpy() for name in runs.column_names[2:]}
    return {name: (values.mean(), values.std(ddof=len(values) > 1)) for name, values in columns.items()}


def verdict(models: pa.Table) -> str:
    """Whether the thesis's model is closer than AB to the observed clustering; empty unless both ran."""
    if "clustering_gap" not in models.column_names:
        return ""
    ab, thesis = (
        models.filter(pc.field("model") == name)["clustering_gap"].to_numpy() for name in ("ab", "thesis")
    )
    if not len(ab) or not len(thesis):
        return ""
    how = (
        "better than"
        if thesis.max() < ab.min()
        else "worse than"
        if thesis.min() > ab.max()
        else "not clearly better or worse than"
    )
    return (
        f"The thesis's model fits this network's clustering {how} AB: it is off by {thesis.mean():.3f} on "
        f"average, and AB by {ab.mean():.3f}. It is closer in {np.sum(thesis < ab)} of {len(ab)} runs."
    )
