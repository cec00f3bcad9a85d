"""Arguments and options that mean the same in every command."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

RecordFiles = Annotated[
    list[Path], Argument(metavar="RECORDS...", help="Files of records, or lists of names.")
]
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

NameField = Annotated[str | None, Option("--name-field", metavar="COLUMN", help="The column of names.")]
IdField = Annotated[str | None, Option("--id-field", metavar="COLUMN", help="The column of record ids.")]
TitleField = Annotated[str | None, Option("--title-field", metavar="COLUMN", help="The column of titles.")]
VenueField = Annotated[str | None, Option("--venue-field", metavar="COLUMN", help="The column of venues.")]
YearField = Annotated[str | None, Option("--year-field", metavar="COLUMN", help="The column of years.")]
