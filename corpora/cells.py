"""Values as the text of a cell, and the apostrophe that keeps a spreadsheet from running one as a formula."""

import datetime
import re
from typing import Any

# Both patterns are also run by Arrow's RE2. Apostrophes count, so that guarding can be undone exactly.
FORMULA = r"^'*(?:[ \n]*[=+\-@]|[\t\r])"
NUMBER = r"^[+-]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?$"

_NOT_ALPHANUMERIC = re.compile(r"[\W_]+")
PADDING = " \t\r\n\xa0\ufeff\u200b\u3000\0"


def guard(text: str) -> str:
    return f"'{text}" if re.match(FORMULA, text) and not re.fullmatch(NUMBER, text) else text


def unguard(text: str) -> str:
    return text[1:] if text.startswith("'") and guard(text[1:]) == text else text


def trim(text: str) -> str:
    return text.strip(PADDING)


def is_comment(line: str) -> bool:
    """A remark, or the fence around text that was copied from Markdown."""
    return line.startswith(("# ", "```")) or line == "#"


def cell_text(value: Any) -> str:
    """2020.0 is "2020", and a missing value is empty."""
    if isinstance(value, str):
        return value.strip(PADDING)
    if value is None or value != value:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def column_key(heading: str) -> str:
    """What stays the same however a heading is typed: "Record ID", "record_id" and "recordId" are one."""
    return _NOT_ALPHANUMERIC.sub("", heading).casefold()
