"""`namelink cluster`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from corpora.records import Columns
from linker.cli import options
from linker.cli.columns import with_columns
from linker.cli.console import counted, progress_bar, say

if TYPE_CHECKING:
    from linker.namesakes.result import Namesakes

_PEOPLE_LISTED = 10


@with_columns
def command(
    out: options.OutFolder,
    name: Annotated[str | None, Argument(metavar="[NAME]", help="The name, in quotes.")] = None,
    names: Annotated[Path | None, Option(metavar="FILE", help="Many names, one a line.")] = None,
    index: Annotated[
        Path | None,
        Option(metavar="SNAPSHOT", help="Sort this crawl's pages; with --records, use it as evidence."),
    ] = None,
    records: Annotated[
        list[Path] | None, Option(metavar="FILE", help="Sort the name's records in this file. Repeatable.")
    ] = None,
    weps: Annotated[Path | None, Option(metavar="DIR", help="Sort the results in this WePS folder.")] = None,
    bodies: Annotated[bool, Option(help="Whether --weps reads page files, where there are any.")] = True,
    method: Annotated[
        str | None,
        Option(metavar="SPEC", help="learned (the default), thesis, framework or pipeline(...), for pages."),
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    columns: Columns | None = None,
) -> None:
    """Tell namesakes apart, on web pages or in records.

    Example: namelink cluster "Wei Chen" --index demo/snapshot --out wei-chen
    """
    import linker

    with progress_bar() as progress:
        result = linker.cluster(
            name, names=names, index=index, records=records or None, weps=weps, bodies=bodies, method=method,
            columns=columns, out=out, jobs=jobs, scheduler=scheduler, progress=progress,
        )  # fmt: skip
    if as_json:
        print(json.dumps({"names": result.summary}))
    else:
        _summarise(result)
    say(f"Next: open {out / 'report.html'}; the clusters are in {out / 'clusters.csv'}.")


def _summarise(result: "Namesakes") -> None:
    for bearers in result.names:
        found = f"{counted(bearers.people, 'person', 'people')} in {counted(bearers.items, result.unit)}"
        unread = f", {bearers.unreadable:,} unreadable" if bearers.unreadable else ""
        print(f"{bearers.name}: {found}{unread}" if bearers.items else f"{bearers.name}: no {result.unit}s")
        if bearers.similar_names:
            say(f"The nearest names are {', '.join(map(repr, bearers.similar_names))}.")
    if len(result.names) == 1:
        portraits = result.names[0].portraits
        for number, portrait in enumerate(portraits[:_PEOPLE_LISTED], 1):
            print(f"{number:4}  {portrait.label} ({counted(len(portrait.items), result.unit)})")
        if len(portraits) > _PEOPLE_LISTED:
            print(f"      and {len(portraits) - _PEOPLE_LISTED:,} more")
