"""`namelink apply`."""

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
    result: Annotated[Path, Option("--result", metavar="DIR", help="A folder written by `namelink link`.")],
    out: Annotated[Path, Option("--out", metavar="PATH", help="The copy, or a folder for several.")],
    ids: Annotated[bool, Option("--ids", help="Add each record's person ids to it.")] = False,
    force: Annotated[bool, Option("--force", help="Replace an earlier copy.")] = False,
    kind: options.Kind = None,
    columns: Columns | None = None,
) -> None:
    """Write a copy of the records with preferred names.

    Example: namelink apply papers.bib --result result --out clean.bib
    """
    from linker.applying import apply

    with progress_bar() as progress:
        applied = apply(
            records,
            result,
            out,
            ids=ids,
            columns=columns,
            kind=kind or "person",
            force=force,
            progress=progress,
        )
    say(f"Changed {applied.changed:,} of {counted(len(applied.authorships), 'authorship')}.")
    if applied.unknown:
        say(f"{counted(applied.unknown, 'authorship')} not in {result} stayed as given.")
    say(f"Wrote {', '.join(map(str, applied.files))}" + ("" if ids else "; --ids would add person ids."))
