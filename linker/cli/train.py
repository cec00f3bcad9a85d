"""`namelink train`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from corpora.records import Columns
from indexer.errors import InputError
from linker.cli import options
from linker.cli.columns import with_columns
from linker.cli.console import counted, progress_bar, say
from linker.learning.table import REBUILDERS


@with_columns
def command(
    out: Annotated[Path, Option(metavar="FILE", help="Where to write the model.")],
    records: Annotated[list[Path] | None, Argument(metavar="RECORDS", help="The labelled records.")] = None,
    decisions: options.Decisions = None,
    variants: Annotated[
        Path | None, Option(metavar="FILE", help="Fit a new model to this table of name and entity.")
    ] = None,
    judged: Annotated[
        Path | None, Option(metavar="FILE", help="The names that --variants covers. Default: all.")
    ] = None,
    index: options.Index = None,
    kind: options.Kind = None,
    model: options.Model = None,
    shipped: Annotated[
        str | None,
        Option(metavar="NAME", help=f"Rebuild a shipped model from --data: {', '.join(REBUILDERS)}."),
    ] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="Benchmark data, for --shipped.")] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    columns: Columns | None = None,
) -> None:
    """Train `link` on a reviewer's decisions or curated variants.

    Example: namelink train papers.csv --decisions decisions.csv --out model.json
    """
    import linker
    from linker.learning.shipped import rebuild_shipped

    if shipped:
        rebuild_shipped(shipped, data, out, index, seed)
        say(f"Wrote {out}.")
        return
    if not records:
        raise InputError("train needs RECORDS, or --shipped NAME")
    with progress_bar() as progress:
        summary = linker.train(
            records,
            variants=variants,
            judged=judged,
            decisions=decisions,
            index=index,
            out=out,
            kind=kind,
            model=model,
            columns=columns,
            seed=seed,
            jobs=jobs,
            scheduler=scheduler,
            progress=progress,
        ).summary
    if "pairs" in summary:
        say(f"Fitted to {counted(summary['pairs'], 'pair')}, of which {summary['same']:,} are one entity.")
    if "decisions" in summary:
        say(
            f"Of {counted(summary['decisions'], 'decision')}, the model agreed with {summary['agreed_before']:,} "
            f"before, and with {summary['agreed_after']:,} after (cross-validated)."
        )
    say(f"Next: namelink link RECORDS --model {out} --out result")
