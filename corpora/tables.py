"""Tables as CSV files: those that namelink writes, and those that users hand back."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import nullcontext
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from corpora.cells import FORMULA, NUMBER, cell_text, column_key
from corpora.files import InputFile
from corpora.frames import frame_rows, is_frame, parquet_rows
from corpora.grids import open_grid
from indexer.errors import InputError

if TYPE_CHECKING:
    import pyarrow as pa

NumberedRow = tuple[int, dict[str, str]]


def write_csv(table: "pa.Table", out: str | PathLike[str] | BinaryIO) -> None:
    """UTF-8 with a header. Null and NaN are empty cells, and a list's items are joined by "; ".

    Text that a spreadsheet would run as a formula gets an apostrophe in front, which `read_rows` takes off.
    """
    import pyarrow as pa
    import pyarrow.compute as pc

    with Path(out).open("wb") if isinstance(out, str | PathLike) else nullcontext(out) as file:
        header = [pa.array([name]) for name in table.column_names]
        for columns in [header, *(batch.columns for batch in table.to_batches(1 << 16) if len(batch))]:
            lines = pc.binary_join_element_wise(*map(_cells, columns), ",")
            if len(columns) == 1:
                lines = pc.if_else(pc.equal(lines, ""), '""', lines)
            file.write(pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "\n")[0].as_buffer())
            file.write(b"\n")


def _cells(column: "pa.Array") -> "pa.Array":
    import pyarrow as pa
    import pyarrow.compute as pc

    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_list(column.type) or pa.types.is_large_list(column.type):
        column = pc.binary_join(column.cast(pa.list_(pa.string())), "; ")
    if pa.types.is_floating(column.type):
        column = pc.if_else(pc.is_nan(column), None, column)
    cells = column.cast(pa.string()).fill_null("")
    if pa.types.is_primitive(column.type):
        return cells
    if pc.any(risky := pc.match_substring_regex(cells, FORMULA)).as_py():
        risky = pc.and_not(risky, pc.match_substring_regex(cells, NUMBER))
        cells = pc.if_else(risky, pc.binary_join_element_wise("'", cells, ""), cells)
    if pc.any(special := pc.match_substring_regex(cells, '[",\r\n]')).as_py():
        quoted = pc.binary_join_element_wise('"', pc.replace_substring(cells, '"', '""'), '"', "")
        cells = pc.if_else(special, quoted, cells)
    return cells


def read_rows(path: Any, required: Sequence[str]) -> list[dict[str, str]]:
    """The rows of a CSV, TSV, XLSX or Parquet file, a data frame or a list of dicts, as trimmed text.

    Keys are the headings in lower case. A required one is keyed as asked for, however the file spells it.
    """
    return [row for _, row in read_numbered_rows(path, required)]


def read_numbered_rows(path: Any, required: Sequence[str]) -> list[NumberedRow]:
    """The same rows, each with its line in the file. A frame's count from 2, as if under a header."""
    if not isinstance(path, str | PathLike):
        return _keyed(frame_rows(path) if is_frame(path) else path, required, "the table")
    file = InputFile(path)
    if file.is_parquet:
        return _keyed(parquet_rows(file), required, str(file))
    wanted = set(map(column_key, required))
    grid = open_grid(file, lambda cells: len(wanted.intersection(map(column_key, cells))))
    keys = _keys(grid.header, required, str(file))
    rows = [(line, dict(zip(keys, cells, strict=True))) for line, cells in grid.rows()]
    if "" in keys:
        for _, row in rows:
            del row[""]
    return rows


def _keyed(rows: Iterable[Mapping[str, Any]], required: Sequence[str], source: str) -> list[NumberedRow]:
    rows = list(rows)
    header = list(dict.fromkeys(heading for row in rows for heading in row))
    keys = list(zip(_keys(header, required, source), header, strict=True)) if rows else []
    texts = ({key: cell_text(row.get(heading)) for key, heading in keys} for row in rows)
    return [(line, row) for line, row in enumerate(texts, 2) if any(row.values())]


def _keys(header: Sequence[str], required: Sequence[str], source: str) -> list[str]:
    wanted = {column_key(name): name for name in required}
    keys = [wanted.get(column_key(heading), heading.strip().lower()) for heading in header]
    for name in required:
        if name not in keys:
            raise InputError(f'{source} has no column "{name}" (found: {listed(header)})')
        if keys.count(name) > 1:
            raise InputError(f'{source} has more than one column "{name}"; rename or remove one')
    return keys


def listed(header: Iterable[str]) -> str:
    """Headings for a message."""
    shown = [heading[:40] for heading in header if heading]
    return ", ".join(shown[:20]) + (", ..." if len(shown) > 20 else "")
