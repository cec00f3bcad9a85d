"""`namelink network` and `namelink network simulate`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpora.records import Columns
from linker.cli import options
from linker.cli.columns import with_columns
from linker.cli.console import counted, progress_bar, say

Entities = Annotated[
    Path | None, Option("--entities", metavar="CSV", help="A link result's entities.csv, or its folder.")
]
People = Annotated[
    Path | None, Option("--people", metavar="CSV", help="A link result's authorships.csv, or its folder.")
]
Samples = Annotated[
    int, Option("--samples", metavar="N", help="Authors to search from. Exact up to ten times as many.")
]
MaxAuthors = Annotated[
    int, Option("--max-authors", metavar="N", help="A paper with more authors joins none of them.")
]


@with_columns
def analyse(
    records: options.RecordFiles,
    out: options.OutFolder,
    entities: Entities = None,
    people: People = None,
    samples: Samples = 512,
    max_authors: MaxAuthors = 100,
    exact_venues: Annotated[
        bool, Option("--exact-venues", help="Keep each year or volume of a venue apart.")
    ] = False,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    columns: Columns | None = None,
) -> None:
    """Analyse who works with whom, and what linking changes.

    To fit models to it, see: namelink network simulate --help

    Example: namelink network papers.csv --entities result/entities.csv --out network
    """
    from linker.network.analysis import analyse_network

    with progress_bar() as progress:
        network = analyse_network(
            records, entities=entities, people=people, out=out, columns=columns, samples=samples, seed=seed,
            max_authors=max_authors, venue_series=not exact_venues, jobs=jobs, scheduler=scheduler,
            progress=progress,
        )  # fmt: skip
    summaries = network.tables["summary"].to_pylist()
    for view in summaries:
        sizes = counted(view["authors"], "author"), counted(view["collaborations"], "collaboration")
        say(f"{view['view']}: {', '.join(sizes)}, {view['giant_share']:.0%} in the giant component")
        if unlisted := view["unlisted_authorships"]:
            say(f"  {counted(unlisted, 'authorship')} not in the link result, and left under their own names")
    if not summaries[0]["collaborations"]:
        say("No record joins two authors. If some should, give --name-field or --name-separator.")
    rules = {
        "records_without_year": "with no year: in the whole network, but in no year's",
        "records_over_max_authors": f"with over {max_authors} authors: counted, but joining none of them",
        "records_without_authors": "with no authors: left out",
    }
    for column, rule in rules.items():
        if summaries[0][column]:
            say(f"{counted(summaries[0][column], 'record')} {rule}")
    say(f"Next: open {out / 'report.html'}")


@with_columns
def simulate(
    word: Annotated[str, Argument(metavar="simulate", hidden=True)],
    out: options.OutFolder,
    records: Annotated[
        list[Path] | None, Argument(metavar="[RECORDS...]", help="Fit the models to these records' network.")
    ] = None,
    entities: Entities = None,
    people: People = None,
    model: Annotated[
        list[str] | None,
        Option("--model", metavar="NAME", help="ab, thesis or (with records) thesis-fitted. Default: all."),
    ] = None,
    nodes: Annotated[
        int | None, Option(metavar="N", help="Without records: the size. Default: 10,000.")
    ] = None,
    periods: Annotated[
        int | None, Option(metavar="N", help="Without records: its years. Default: 10.")
    ] = None,
    links: Annotated[float | None, Option(metavar="M", help="Links that each step adds.")] = None,
    internal: Annotated[
        float | None, Option(metavar="P", help="The chance of links between old nodes.")
    ] = None,
    rewiring: Annotated[float | None, Option(metavar="Q", help="The chance of rewiring links.")] = None,
    rise: Annotated[float | None, Option(metavar="A", help="The share by which P grows each period.")] = None,
    locality: Annotated[
        float | None, Option(metavar="P", help="The chance of staying within two steps.")
    ] = None,
    runs: Annotated[
        int | None, Option(metavar="N", help="Runs of each model. Default: 3 with records.")
    ] = None,
    samples: Samples = 128,
    max_authors: MaxAuthors = 100,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    columns: Columns | None = None,
) -> None:
    """Grow model networks, alone or fitted to the network of some records.

    Example: namelink network simulate papers.csv --out models
    """
    from linker.network.report import verdict
    from linker.network.simulation import simulate_network

    with progress_bar() as progress:
        simulation = simulate_network(
            records or None, entities=entities, people=people, out=out, columns=columns, models=model or (),
            nodes=nodes, periods=periods, runs=runs, samples=samples, seed=seed, max_authors=max_authors,
            jobs=jobs, scheduler=scheduler, progress=progress,
            links=links, internal=internal, rewiring=rewiring, rise=rise, locality=locality,
        )  # fmt: skip
    for row in simulation.tables["models"].to_pylist():
        if row["run"] == 1:
            size = f"{counted(row['nodes'], 'node')}, {counted(row['edges'], 'edge')}"
            say(f"{row['model']}: {size}, clustering {row['clustering']:.3f}")
    if found := verdict(simulation.tables["models"]):
        say(found)
    say(f"Next: open {out / 'report.html'}")


# Not a group of subcommands, which could not take the records of `network RECORDS` as well.
command = simulate if sys.argv[2:3] == ["simulate"] else analyse
