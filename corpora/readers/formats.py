"""Which format a file is in, by what it holds rather than by its name, and its entries."""

import re
from collections import Counter
from collections.abc import Iterator
from enum import Enum

from corpora.cells import is_comment
from corpora.files import InputFile
from corpora.frames import parquet_rows
from corpora.grids import Grid, open_grid
from corpora.readers.entries import Entry
from corpora.readers.headings import count_known, is_list_heading
from corpora.readers.name_lists import HEADING_WITHIN, list_entries
from corpora.records import Columns
from indexer.errors import InputError


class Format(Enum):
    TABLE = "a table"
    PARQUET = "Parquet"
    JSON = "JSON"
    BIBTEX = "BibTeX"
    RIS = "RIS"
    WEB_OF_SCIENCE = "Web of Science plain text"
    DBLP = "DBLP XML"
    LIST = "a list of names"


_HEAD = 1 << 16
_OPENINGS = {
    Format.JSON: re.compile(r'(?:\s|(?:#|//|```).*+)*+(?:\{\s*["}]|\[\s*[\[{"\]])'),
    Format.WEB_OF_SCIENCE: re.compile(r"\s*(?:FN .*\s+VR |PT [A-Z]\s+[A-Z]{2} )"),
    Format.RIS: re.compile(r"(?:.*\n){0,20}?[ \t]*TY {1,2}- "),
    Format.BIBTEX: re.compile(r"(?:[ \t]*(?:%.*)?\r?\n)*[ \t]*@\w+\s*[{(]"),
}
_SUFFIXES = {
    ".json": Format.JSON,
    ".jsonl": Format.JSON,
    ".ndjson": Format.JSON,
    ".bib": Format.BIBTEX,
    ".ris": Format.RIS,
}
_XML = re.compile(rb"(?:\xef\xbb\xbf)?\s*<(?:\?xml|!DOCTYPE|!--|dblp|html)", re.IGNORECASE)
_OTHER = {
    re.compile(r"WARC/\d"): "a web archive; give it to `namelink index`",
    re.compile(r"%PDF-"): "a PDF document",
    re.compile(r"\s*PMID- "): "in PubMed's own format; export it as CSV",
    re.compile(r"\s*%0 "): "in EndNote's tagged format; export it as RIS",
}
# A bare list may have commas, but a space follows them and no number does.
_TABULAR = re.compile(r'\S\t+\S|\w[;|]\w|\w,\w.*,\w|^"[^"]*"[,;]\s*\S')
_TABULAR_IN_CSV = re.compile(r'^[^"]*(?:,[^\s,]|, \d+(?:,|$)|^\d+,)')


def format_of(file: InputFile, columns: Columns) -> Format:
    if file.is_parquet:
        return Format.PARQUET
    if file.is_workbook:
        header = table_grid(file, columns).header
        return (
            Format.LIST if sum(map(bool, header)) == 1 and not count_known(header, columns) else Format.TABLE
        )
    with file.binary() as stream:
        if _XML.match(stream.read(256)) or file.suffix == ".xml":
            return Format.DBLP
    head = file.read(_HEAD)
    for opening, what in _OTHER.items():
        if opening.match(head):
            raise InputError(f"{file} is {what}")
    found = next((name for name, opening in _OPENINGS.items() if opening.match(head)), None)
    return (
        found
        or _SUFFIXES.get(file.suffix)
        or (Format.LIST if _is_list(file, head, columns) else Format.TABLE)
    )


def _is_list(file: InputFile, head: str, columns: Columns) -> bool:
    grid = table_grid(file, columns)
    is_early = grid.header_line <= HEADING_WITHIN
    # One usual heading is not enough, since "Key, Alan" has one too.
    if grid.score > 1 or (
        grid.score and is_early and (columns.name or any(map(is_list_heading, grid.header)))
    ):
        return False
    lines = [line for line in head.splitlines()[:200] if line.strip() and not is_comment(line)]
    patterns = [_TABULAR, _TABULAR_IN_CSV] if file.suffix in (".csv", ".tsv") else [_TABULAR]
    return 2 * sum(any(pattern.search(line) for pattern in patterns) for line in lines) <= len(lines)


def table_grid(file: InputFile, columns: Columns) -> Grid:
    return open_grid(file, lambda cells: count_known(cells, columns))


def distinct_headings(header: list[str]) -> list[str]:
    """A repeated heading is numbered as DSpace qualifies one, so that both columns keep their role."""
    seen: Counter[str] = Counter()
    distinct = []
    for heading in header:
        seen[heading] += 1
        distinct.append(heading if seen[heading] == 1 else f"{heading}[{seen[heading]}]")
    return distinct


def entries_of(file: InputFile, found: Format, columns: Columns) -> tuple[Iterator[Entry], str]:
    """The entries, and what their numbers count. A format's library is loaded only when it is needed."""
    match found:
        case Format.TABLE:
            grid = table_grid(file, columns)
            header = distinct_headings(grid.header)
            rows = ((line, dict(zip(header, cells, strict=True))) for line, cells in grid.rows())
            return rows, "row" if file.is_workbook else "line"
        case Format.PARQUET:
            return enumerate(parquet_rows(file), 1), "row"
        case Format.JSON:
            from corpora.readers.json_text import json_entries

            return json_entries(file), "line"
        case Format.BIBTEX:
            from corpora.readers.bibtex import bibtex_entries

            return bibtex_entries(file), "line"
        case Format.RIS | Format.WEB_OF_SCIENCE:
            from corpora.readers.ris import ris_entries, web_of_science_entries

            return (
                (ris_entries(file), "line")
                if found is Format.RIS
                else (web_of_science_entries(file), "record")
            )
        case Format.DBLP:
            from corpora.readers.dblp import dblp_entries

            return dblp_entries(file), "line"
        case Format.LIST:
            return list_entries(file), "line"
