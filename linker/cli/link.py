"""`namelink link`."""

import json
from pathlib import Path
from typing import Annotated

from typer import Option

from corpora.records import Columns
from linker.cli import options
from linker.cli.columns import with_columns
from linker.cli.console import counted, progress_bar, say


@with_columns
def command(
    records: options.RecordFiles,
    out: options.OutFolder,
    index: options.Index = None,
    kind: options.Kind = None,
    decisions: options.Decisions = None,
    previous: Annotated[
        Path | None, Option(metavar="DIR", help="Keep this earlier result's ids, decisions and pinned names.")
    ] = None,
    focus: Annotated[
        str | None,
        Option(metavar="FILE|TEXT", help="Review only the names in this list, or with this affiliation."),
    ] = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    columns: Columns | None = None,
) -> None:
    """Find which names are one entity, and the people behind them.

    Example: namelink link papers.csv --index snapshot --out result
    """
    import linker

    with progress_bar() as progress:
        summary = linker.link(
            records,
            index=index,
            out=out,
            kind=kind,
            decisions=decisions,
            previous=previous,
            focus=focus,
            model=model,
            columns=columns,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        ).summary
    if as_json:
        print(json.dumps(summary))
    tell_linked(summary, out)


def tell_linked(summary: dict[str, int], out: Path) -> None:
    found = counted(summary["entities"], "entity", "entities")
    if summary["people"] != summary["entities"]:
        found += f" and {counted(summary['people'], 'person', 'people')}"
    say(
        f"Linked {counted(summary['names'], 'name')} on {counted(summary['records'], 'record')} into {found}."
    )
    if summary["corporate_authors"]:
        say(f"Set aside {counted(summary['corporate_authors'], 'author')} that named an organisation.")
    if "mentioned" in summary:
        say(f"The crawl mentions {summary['mentioned']:,} of the names.")
    if summary["decisions"]:
        say(f"Obeyed {counted(summary['decisions'], 'decision')}.")
    if summary["unused_decisions"]:
        say(
            f"Kept for later {counted(summary['unused_decisions'], 'decision')} on names that these records lack."
        )
    for figure, noun in ("conflicts", "ORCID conflict"), ("changes", "change"):
        if summary[figure]:
            say(f"{out / figure}.csv lists {counted(summary[figure], noun)}.")
    if summary["to_review"]:
        doubts = counted(summary["to_review"], "doubtful pair")
        say(f"Next: review {doubts} in {out / 'report.html'}, export, and link again with --decisions FILE.")
    else:
        say(
            f"Nothing is left to review. Next: open {out / 'report.html'},"
            f" or run namelink apply RECORDS --result {out} --out COPY"
        )
