"""Plain lists: one name a line, or a row in a workbook's only column."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from corpora.cells import is_comment, trim, unguard
from corpora.files import InputFile
from corpora.grids import open_grid
from corpora.readers.entries import Entry
from corpora.readers.headings import is_list_heading

HEADING_WITHIN = 5  # lines; further down, "Name" is an item

_ENTITY_AT_END = re.compile(r"&#?\w+;$")
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def list_entries(file: InputFile) -> Iterator[Entry]:
    """Blank lines, "# " comments and a heading are left out."""
    lines = ((number, name) for number, line in _lines(file) if (name := _item(line)))
    head = list(islice(lines, HEADING_WITHIN))
    heading = next((place for place, (_, name) in enumerate(head) if is_list_heading(name)), -1)
    return ((number, {"name": name}) for number, name in chain(head[heading + 1 :], lines))


def _lines(file: InputFile) -> Iterator[tuple[int, str]]:
    if file.is_workbook:
        grid = open_grid(file, lambda cells: 0)
        yield from (
            (number, "".join(cells)) for number, cells in [(grid.header_line, grid.header), *grid.body]
        )
    else:
        with file.text() as text:
            yield from enumerate(text, 1)


def _item(line: str) -> str:
    """A spreadsheet saves a name with a comma in quotes, and empty cells after it as bare separators."""
    name = trim(line)
    if name.endswith((",", ";")) and not _ENTITY_AT_END.search(name[-12:]):
        name = trim(name.rstrip(",;"))
    if is_comment(name):
        return ""
    return unguard(trim(quoted[1].replace('""', '"')) if (quoted := _QUOTED.fullmatch(name)) else name)
