"""Arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

RecordFiles = Annotated[list[Path], Argument(metavar="RECORDS", help="Files of records, or lists of names.")]
SnapshotFolder = Annotated[Path, Argument(metavar="SNAPSHOT", help="A folder made by `namelink index`.")]

Index = Annotated[Path | None, Option("--index", metavar="SNAPSHOT", help="Use this crawl as evidence.")]
OutFolder = Annotated[Path, Option("--out", metavar="DIR", help="The folder for the results.")]
OutFile = Annotated[Path | None, Option("--out", metavar="CSV", help="Write here, not to standard output.")]
Jobs = Annotated[int | None, Option("--jobs", metavar="N", help="Worker processes. Default: one a core.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler's workers.")
]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Seed = Annotated[int, Option("--seed", metavar="N", help="The same seed gives the same result.")]

Kind = Annotated[str | None, Option("--kind", metavar="KIND", help="person (the default) or organisation.")]
Decisions = Annotated[
    list[Path] | None, Option("--decisions", metavar="FILE", help="A reviewer's answers. Later files win.")
]
Model = Annotated[Path | None, Option("--model", metavar="FILE", help="A model from `namelink train`.")]
