"""Edits to the name cells of a CSV or TSV file, and to the lines of a plain list."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate

from corpora.cells import column_key, guard, trim, unguard
from corpora.files import InputFile
from corpora.grids import ONE_COLUMN, Grid
from corpora.readers.entries import EntryReader
from corpora.readers.formats import distinct_headings, table_grid
from corpora.readers.name_lists import list_entries
from corpora.writers.order import new_parts
from corpora.writers.renaming import IDS, Edit, Renamed, Renamer, changes_any, joined_ids
from indexer.errors import InputError


def line_starts(text: str) -> list[int]:
    """By line number, which counts from 1."""
    return [0, *accumulate(map(len, io.StringIO(text, newline="")), initial=0)]


def table_edits(
    file: InputFile, text: str, reader: EntryReader, entries: Sequence[Sequence[Renamed]], ids: bool
) -> Iterator[Edit]:
    grid, starts = table_grid(file, reader.columns), line_starts(text)
    header = distinct_headings(grid.header)
    keys = list(map(column_key, header))
    ids_at = keys.index(column_key(IDS)) if column_key(IDS) in keys else len(header)
    if ids and grid.delimiter == ONE_COLUMN:
        raise _no_place_for_ids(file)
    if ids:
        yield from _cell_edits(grid, text, starts[grid.header_line], {ids_at: IDS})
    for (line, cells), renamed in zip(grid.rows(), entries, strict=True):
        values = {ids_at: joined_ids(renamed)} if ids else {}
        if changes_any(renamed):
            renamer, row = Renamer(renamed, reader), dict(zip(header, cells, strict=True))
            layout = reader.layout_of(row)
            new = {heading: renamer.cell(row[heading], layout) for heading in layout.names}
            if parts := layout.name_parts:
                old = [row[heading] for heading in parts]
                new = dict(zip(parts, new_parts(renamed[0].new, old, len(old) - 1), strict=True))
            values |= {header.index(heading): cell for heading, cell in new.items() if cell != row[heading]}
        if values:
            yield from _cell_edits(grid, text, starts[line], values)


def _cell_edits(grid: Grid, text: str, at: int, values: dict[int, str]) -> Iterator[Edit]:
    """For the row that starts `at`. A column beyond its last cell is added."""
    bare = rf"[^{re.escape(grid.delimiter)}\r\n]*"
    pattern = re.compile(rf' *("(?:[^"]|"")*+")?{bare}' if grid.quoted else f"(){bare}")
    added, ended = "", False
    for column in range(max(values) + 1):
        if ended:
            added += grid.delimiter + _as_cell(values.get(column, ""), grid, quoted=False)
        elif cell := pattern.match(text, at):
            if column in values:
                padding = len(cell[0]) - len(cell[0].lstrip(" "))
                yield Edit(at + padding, cell.end(), _as_cell(values[column], grid, quoted=bool(cell[1])))
            ended = not text.startswith(grid.delimiter, cell.end())
            at = cell.end() + (not ended)
    if added:
        yield Edit(at, at, added)


def _as_cell(value: str, grid: Grid, quoted: bool) -> str:
    value = guard(value)
    if grid.quoted and (quoted or any(mark in value for mark in (grid.delimiter, '"', "\r", "\n"))):
        return '"' + value.replace('"', '""') + '"'
    return value


def list_edits(
    file: InputFile, text: str, reader: EntryReader, entries: Sequence[Sequence[Renamed]], ids: bool
) -> Iterator[Edit]:
    if ids:
        raise _no_place_for_ids(file)
    starts = line_starts(text)
    for (line, entry), renamed in zip(list_entries(file), entries, strict=True):
        if changes_any(renamed):
            new = Renamer(renamed, reader).cell(entry["name"], reader.layout(entry))
            old = text[starts[line] : starts[line + 1]]
            start = starts[line] + old.index(written := trim(old))
            is_quoted = written.startswith('"') and not unguard(entry["name"]).startswith('"')
            if is_quoted or (file.suffix == ".csv" and "," in new):
                new = '"' + guard(new).replace('"', '""') + '"'
            yield Edit(start, start + len(written), guard(new))


def _no_place_for_ids(file: InputFile) -> InputError:
    return InputError(
        f"{file} is a plain list, with no place for person ids; give an --out that ends in .jsonl"
    )
