"""Tables and graphs under a result folder, each in a file of its name."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from corpora.tables import write_csv
from linker.network.graphml import write_graphml

REPORT = "report.html"


class Drawing(NamedTuple):
    """A graph as tables. The edges' `source` and `target` are rows of `nodes`."""

    nodes: pa.Table
    edges: pa.Table


def write_files(folder: Path, tables: Mapping[str, pa.Table], graphs: Mapping[str, Drawing]) -> None:
    for name, table in tables.items():
        write_csv(table, folder / f"{name}.csv")
    for name, graph in graphs.items():
        write_graphml(folder / f"{name}.graphml", *graph)


def stack(tables: Mapping[Any, pa.Table], column: str) -> pa.Table:
    """One table, whose first column says which of them each row came from."""
    return pa.concat_tables(
        table.add_column(0, column, pa.repeat(name, len(table))) for name, table in tables.items()
    )
