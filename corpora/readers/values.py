"""Text and years from whatever a cell or a JSON value holds."""

import ast
import datetime
import json
import re
from functools import lru_cache
from typing import Any

from corpora.cells import cell_text

_LABELS = ("display_name", "name", "source", "date-parts", "raw", "literal", "value")
_YEAR = re.compile(r"(?<!\d)(1\d|20|21)(\d\d)(?:[01]\d[0-3]\d)?(?!\d)")
_GROUPED_YEAR = re.compile(r"([12])[,.'’\s](\d{3})(?:[.,]0{1,2})?")
_SHORT_DATE = re.compile(r"\d\d?[-/. ](?:\d\d?|[A-Za-z]{3,9})[-/. ]\d\d|[A-Za-z]{3}-\d\d")
_DAY_NUMBER = re.compile(r"[2-5]\d{4}")  # a spreadsheet's date, from 1954 to 2064
_DAY_ZERO = datetime.date(1899, 12, 30)


def text_of(value: Any) -> str:
    """A list's items are joined by "; ", and an object stands for its label."""
    if isinstance(value, list | tuple):
        return "; ".join(filter(None, map(text_of, value)))
    if isinstance(value, dict):
        return next((text for key in _LABELS if (text := text_of(value.get(key)))), "")
    return cell_text(value)


@lru_cache(maxsize=1 << 12)
def year_in(date: str | int) -> int | None:
    """The year of a date in any spelling, or None for "in press". A date with no century is a ValueError."""
    text = str(date)
    if found := _GROUPED_YEAR.fullmatch(text) or _YEAR.search(text):
        return int(found[1] + found[2])
    if _DAY_NUMBER.fullmatch(text):
        return (_DAY_ZERO + datetime.timedelta(int(text))).year
    if _SHORT_DATE.fullmatch(text):
        raise ValueError(f'the date "{text}" has no four-digit year; write it, or give --year-field none')
    return None


def as_list(cell: str) -> list[Any] | None:
    """The list in a cell such as "['A. Aho', 'J. Ullman']", which is how data frames save one."""
    if not (cell.startswith(("['", '["', "[{", "[]")) and cell.endswith("]")):
        return None
    for parse in (json.loads, ast.literal_eval):
        try:
            return list(parse(cell))
        except (ValueError, SyntaxError, TypeError, RecursionError):
            continue
    return None
