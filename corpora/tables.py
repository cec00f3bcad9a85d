"""Tables as CSV files: those that namelink writes, and those that users hand back."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO

import pyarrow as pa
import pyarrow.csv


def write_csv(table: pa.Table, out: Path | BinaryIO) -> None:
    """UTF-8 with a header. Null and NaN are empty cells."""
    pyarrow.csv.write_csv(table, out)


def read_rows(path: Path, required: Sequence[str]) -> list[dict[str, str]]:
    """A table's rows, keyed by column name in lower case."""
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t" if Path(path).suffix == ".tsv" else ","))
