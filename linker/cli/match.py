"""`namelink match`."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpora.records import Columns
from linker.cli import options
from linker.cli.columns import with_columns
from linker.cli.console import counted, progress_bar, say


@with_columns
def command(
    left: Annotated[Path, Argument(metavar="LEFT", help="The rows to look up: a table with id and name.")],
    right: Annotated[Path, Argument(metavar="RIGHT", help="The list to find them in.")],
    out: options.OutFolder,
    index: options.Index = None,
    kind: options.Kind = None,
    one_to_one: Annotated[bool, Option("--one-to-one", help="Give no right row to two left rows.")] = False,
    decisions: options.Decisions = None,
    model: options.Model = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
    right_name_field: Annotated[
        str | None, Option(metavar="COLUMN", help="RIGHT's column of names, if it is not LEFT's.")
    ] = None,
    right_id_field: Annotated[
        str | None, Option(metavar="COLUMN", help="RIGHT's column of ids, if it is not LEFT's.")
    ] = None,
    columns: Columns | None = None,
) -> None:
    """Find each left row's entity in the right list, or none.

    Example: namelink match funders.csv registry.csv --kind organisation --out matched
    """
    import linker

    columns = columns or Columns()
    with progress_bar() as progress:
        summary = linker.match(
            left,
            right,
            index=index,
            out=out,
            kind=kind,
            one_to_one=one_to_one,
            decisions=decisions,
            model=model,
            columns=columns,
            right_columns=replace(
                columns, name=right_name_field or columns.name, id=right_id_field or columns.id
            ),
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        ).summary
    if as_json:
        print(json.dumps(summary))
    say(
        f"Looked up {counted(summary['left_rows'], 'row')} among {summary['right_rows']:,}: "
        f"{summary['merges']:,} matched, {summary['to_review']:,} to review, "
        f"{summary['unmatched']:,} with no match."
    )
    if "mentioned" in summary:
        say(f"The crawl mentions the names of {counted(summary['mentioned'], 'row')}.")
    if summary["decisions"]:
        say(f"Obeyed {counted(summary['decisions'], 'decision')}.")
    if summary["unused_decisions"]:
        say(f"Passed over {counted(summary['unused_decisions'], 'decision')} on rows that these lists lack.")
    if summary["to_review"]:
        say(f"Next: review in {out / 'report.html'}, export, and match again with --decisions FILE.")
    else:
        say(f"Nothing is left to review. The matches are in {out / 'matches.csv'}.")
