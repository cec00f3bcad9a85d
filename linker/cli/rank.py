"""`namelink rank`."""

import sys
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
    name: Annotated[
        list[str] | None, Option("--name", metavar="NAME", help="Rank this name's candidates. Repeatable.")
    ] = None,
    cases: Annotated[
        Path | None,
        Option(
            "--cases", metavar="FILE", help="JSON lines with canonical and candidates, or a table of pairs."
        ),
    ] = None,
    index: options.Index = None,
    method: Annotated[
        str | None, Option("--method", metavar="SPEC", help="See `namelink methods`. Default: model.")
    ] = None,
    ranking: Annotated[
        str, Option("--ranking", metavar="NAME", help="How the snapshot ranks pages: bm25 or tfidf.")
    ] = "bm25",
    everyone: Annotated[
        bool, Option("--everyone", help="With --name, rank all names, not only those of like spelling.")
    ] = False,
    top: Annotated[int | None, Option("--top", metavar="N", help="Keep each name's best N.")] = None,
    labels: Annotated[
        Path | None, Option("--labels", metavar="FILE", help="Cases with duplicates, to fit the method on.")
    ] = None,
    kind: options.Kind = None,
    out: options.OutFile = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    columns: Columns | None = None,
) -> None:
    """Rank the other names that a name may go by, with one method. An empty score means no evidence.

    Example: namelink rank papers.jsonl --name "Jeffrey Ullman" --index snapshot --method 'hosts(k=20)'
    """
    from corpora.tables import write_csv
    from linker.ranking.rank import rank

    with progress_bar() as progress:
        result = rank(
            records, name, cases=cases, index=index, method=method, ranking=ranking, everyone=everyone,
            top=top, labels=labels, kind=kind or "person", out=out, columns=columns,
            jobs=jobs, scheduler=scheduler, progress=progress,
        )  # fmt: skip
    if out is None:
        write_csv(result.table, sys.stdout.buffer)
        sys.stdout.flush()
    asked, unknown = counted(len(result.cases), "name"), counted(len(result.unknown), "name")
    rows, blank = len(result.table), result.table["score"].null_count
    say(f"Ranked {counted(rows, 'candidate')} for {asked}; {blank:,} had no evidence.")
    if name and not rows and not everyone:
        say("No other name is spelled much like it; --everyone ranks all names.")
    if result.unknown:
        say(f"No record has {unknown} of the cases, such as {result.unknown[0]!r}.")
    if labels:
        say(f"Fitted {result.method} on {labels}.")
    if result.account:
        say(str(result.account))
