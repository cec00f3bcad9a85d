"""The header and rows of delimited text or a workbook, wherever in the file they start."""

import csv
import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from corpora.cells import cell_text, is_comment, trim, unguard
from corpora.files import InputFile
from indexer.errors import InputError

ONE_COLUMN = "\x1f"  # the delimiter of a file that has none
MAX_TITLE_ROWS = 50
MAX_CELL = 1 << 24  # characters; a paper with 5,000 authors and their addresses has about a million

Row = tuple[int, list[str]]  # the number of its first line, and its cells
Score = Callable[[Sequence[str]], int]  # how many of a row's cells are known headings


@dataclass
class Grid:
    """`score` is 0 when no row looked like a header, and the first row stands in for one."""

    file: InputFile
    header: list[str]
    header_line: int
    score: int
    body: Iterator[Row]
    delimiter: str = ""  # none in a workbook
    quoted: bool = True

    def rows(self) -> Iterator[Row]:
        """As wide as the header. Blank rows, comments and repeats of the header are left out."""
        width = len(self.header)
        for line, raw in self.body:
            cells = [unguard(cell) if cell[:1] == "'" else cell for cell in map(trim, raw)]
            if not any(cells) or (is_comment(cells[0]) and len(cells) < max(width, 2)):
                continue
            if len(cells) != width:
                if any(cells[width:]):
                    raise InputError(
                        f"{self.file}, line {line}: {len(cells)} cells under {width} headings; "
                        f"put double quotes around a cell that holds {self.delimiter!r}"
                    )
                cells = cells[:width] + [""] * (width - len(cells))
            if cells != self.header:
                yield line, cells


def open_grid(file: InputFile, score: Score) -> Grid:
    """The header is the early row, under whichever delimiter, that scores best."""
    if file.is_workbook:
        return _workbook_grid(file, score)
    csv.field_size_limit(max(csv.field_size_limit(), MAX_CELL))
    with file.text() as text:
        head = list(islice(text, MAX_TITLE_ROWS))
    guesses = []
    for delimiter in ",\t;|":
        rows: list[Row] = [(line, next(_reader([text], delimiter), [])) for line, text in _short(head)]
        guesses.append((*_best_header(rows, score), delimiter))
    points, line, header, delimiter = max(guesses, key=lambda guess: (guess[0], len(guess[2])))
    if not header:
        raise InputError(f"{file} is empty")
    if len(header) == 1:
        delimiter = ONE_COLUMN
    # Tab-separated files often have no quoting at all, so that a quotation mark is just a character.
    quoted = delimiter not in ("\t", ONE_COLUMN) or _is_well_quoted(file, delimiter, line)
    return Grid(file, header, line, points, _text_rows(file, delimiter, quoted, line), delimiter, quoted)


def _short(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    return ((number, line[: 1 << 16]) for number, line in enumerate(lines, 1))


def _best_header(rows: Iterable[Row], score: Score) -> tuple[int, int, list[str]]:
    filled = [(line, cells) for line, raw in rows if any(cells := list(map(trim, raw)))]
    scored = [(score(cells), line, cells) for line, cells in filled]
    # A title such as "Authors" may stand above the header, so of two that score alike the fuller one wins.
    return max(scored, key=lambda row: (row[0], sum(map(bool, row[2])) > 1), default=(0, 0, []))


def _reader(lines: Iterable[str], delimiter: str, quoted: bool = True, strict: bool = False) -> Any:
    quote = '"' if quoted else None
    return csv.reader(lines, delimiter=delimiter, quotechar=quote, strict=strict, skipinitialspace=True)


def _is_well_quoted(file: InputFile, delimiter: str, header_line: int) -> bool:
    with file.text() as text, suppress(csv.Error):
        for _ in _reader(islice(text, header_line, None), delimiter, strict=True):
            pass
        return True
    return False


def _text_rows(file: InputFile, delimiter: str, quoted: bool, header_line: int) -> Iterator[Row]:
    with file.text() as text:
        reader = _reader(islice(text, header_line, None), delimiter, quoted, strict=True)
        line = header_line + 1
        try:
            for cells in reader:
                yield line, cells
                line = header_line + reader.line_num + 1
        except csv.Error as error:
            if "limit" in str(error):
                raise InputError(f"{file}, line {line}: a cell is over {MAX_CELL:,} characters") from None
            raise InputError(
                f"{file}, line {line}: a quoted cell does not end at its closing quote ({error}); "
                'close it, and write a quote inside a cell as ""'
            ) from None


def _workbook_grid(file: InputFile, score: Score) -> Grid:
    """The visible sheet with the best header, and every other one that has the same header."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        with file.binary() as stream:
            book = CalamineWorkbook.from_filelike(io.BytesIO(stream.read()))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheets = [
            [
                (line, list(map(cell_text, values)))
                for line, values in enumerate(
                    book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False), 1
                )
            ]
            for name in names
        ]
    except CalamineError as error:
        raise InputError(f"{file} is not a readable workbook ({error}); if it is a zip, unpack it") from None
    headers = [_best_header(rows[:MAX_TITLE_ROWS], score) for rows in sheets]
    points, line, header = max(headers, key=lambda found: (found[0], bool(found[2])), default=(0, 0, []))
    if not header:
        raise InputError(f"{file} is empty")
    alike = [rows[start:] for rows, (_, start, cells) in zip(sheets, headers, strict=True) if cells == header]
    return Grid(file, header, line, points, (row for rows in alike for row in rows))
