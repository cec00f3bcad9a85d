"""Tables and graphs under a result folder, each in a file of its name."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa

from corpora.tables import write_csv
from indexer.errors import InputError
from linker.network.graphml import write_graphml
from linker.results import check_folder, result_folder

REPORT = "report.html"


class Drawing(NamedTuple):
    """A graph as tables. The edges' `source` and `target` are rows of `nodes`."""

    nodes: pa.Table
    edges: pa.Table


@contextmanager
def write_result(
    out: str | PathLike[str],
    tables: Mapping[str, pa.Table],
    graphs: Mapping[str, Drawing],
    sometimes: Sequence[str],
) -> Iterator[Path]:
    """Yield the path for the report. Of the files written only `sometimes`, an earlier run's are removed."""
    with result_folder(out, "network") as folder:
        for name, table in tables.items():
            write_csv(table, folder / f"{name}.csv")
        for name, graph in graphs.items():
            write_graphml(folder / f"{name}.graphml", *graph)
        yield folder / REPORT
        stale = []
        for name in sometimes:
            if Path(out, name).is_file() and not (folder / name).exists():
                with suppress(InputError):  # a file of the user's own
                    check_folder(out, "network", [name])
                    (folder / name).touch()  # replaced first, so that an edited one is set aside
                    stale.append(name)
    for name in stale:
        Path(out, name).unlink()


def stack(tables: Mapping[Any, pa.Table], column: str) -> pa.Table:
    """One table, whose first column says which of them each row came from."""
    return pa.concat_tables(
        table.add_column(0, column, pa.repeat(name, len(table))) for name, table in tables.items()
    )
