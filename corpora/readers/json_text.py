"""JSON and JSON Lines: a user's own records, CSL-JSON, and the works of OpenAlex and Crossref."""

import json
import re
from collections.abc import Iterator
from typing import Any

import orjson

from corpora.files import InputFile
from corpora.readers.entries import Entry
from indexer.errors import InputError

# The keys under which an API or an export wraps its list of records.
WRAPPERS = ("results", "items", "message", "records", "data", "works", "papers", "publications")
GAP = re.compile(r"(?:[\s\ufeff]|(?:#|//|```).*+)*+")  # between records: space, comments, Markdown's fence
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")

decode_at = json.JSONDecoder(strict=False).raw_decode


def wrapper_of(value: dict[str, Any]) -> str | None:
    if "title" in value or "authors" in value or "author" in value or "name" in value:
        return None
    return next((key for key in WRAPPERS if isinstance(value.get(key), list | dict)), None)


def json_entries(file: InputFile) -> Iterator[Entry]:
    for line, value in _values(file):
        if type(value) is dict and ("title" in value or not wrapper_of(value)):
            yield line, value
        else:
            yield from ((line, entry) for entry in _unwrapped(value, f"{file}, line {line}"))


def _unwrapped(value: Any, where: str, depth: int = 0) -> Iterator[dict[str, Any]]:
    if isinstance(value, list):
        for item in value:
            yield from _unwrapped(item, where, depth + 1)
    elif isinstance(value, dict):
        yield from _unwrapped(value[key], where, depth) if (key := wrapper_of(value)) else [value]
    elif isinstance(value, str) and depth < 2:  # deeper down it is a cell, of a table with no keys
        yield {"name": value}
    elif value is not None:
        raise InputError(f"{where}: {str(value)[:40]} is no record; write each record as an object with keys")


def _values(file: InputFile) -> Iterator[tuple[int, Any]]:
    """Line by line for as long as that works, so that JSON Lines is never held whole."""
    with file.text() as text:
        for number, line in enumerate(text, 1):
            try:
                yield number, orjson.loads(line)
            except orjson.JSONDecodeError:
                if not GAP.fullmatch(line):
                    yield from _values_in(line + text.read(), number, file)


def _values_in(text: str, line: int, file: InputFile) -> Iterator[tuple[int, Any]]:
    """Values that span lines, or hold what only Python writes, such as NaN."""
    first, counted, at = line, 0, skip_gap(text, 0)
    while at < len(text):
        line, counted = line + text.count("\n", counted, at), at
        try:
            value, end = decode_at(text, at)
        except json.JSONDecodeError as error:
            raise InputError(
                f"{file}, line {first + error.lineno - 1}: not valid JSON ({error.msg})"
            ) from None
        except (RecursionError, ValueError):
            raise InputError(f"{file}, line {line}: a value is too deeply nested or too long") from None
        if _SURROGATE.search(text, at, end):  # half of a pair cannot be written to any result
            value = decode_at(json.dumps(value, ensure_ascii=False).encode(errors="replace").decode())[0]
        yield line, value
        at = skip_gap(text, end)


def skip_gap(text: str, at: int) -> int:
    return found.end() if (found := GAP.match(text, at)) else at
