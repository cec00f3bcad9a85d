"""Cases: a canonical name, the candidates to rank for it and, in gold data, which are its duplicates."""

from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, NamedTuple

from corpora.cells import column_key
from corpora.files import InputFile
from corpora.frames import frame_rows, is_frame
from corpora.readers.formats import Format, format_of
from corpora.readers.json_text import json_entries
from corpora.records import Columns
from corpora.tables import listed, read_rows
from indexer.errors import InputError

_YES, _NO = ("1", "1.0", "true", "yes", "y", "x"), ("", "0", "0.0", "false", "no", "n")


class Case(NamedTuple):
    canonical: str
    candidates: tuple[str, ...]  # distinct, without the canonical name
    duplicates: frozenset[str] = frozenset()
    in_crawl: bool = False


def read_cases(source: Any) -> list[Case]:
    """JSON objects with `canonical` and `candidates`, or a table of `canonical` and `candidate`.

    Gold data adds `duplicates` to an object, or the column `duplicate` to a table.
    """
    if not isinstance(source, str | PathLike):
        rows = list(frame_rows(source) if is_frame(source) else source)
        rows = [row._asdict() if isinstance(row, Case) else row for row in rows]
        if rows and isinstance(rows[0], Mapping) and "candidate" in rows[0]:
            return _from_table(rows, "the cases")
        cases = [_from_object(row, f"case {number}") for number, row in enumerate(rows, 1)]
    elif format_of(file := InputFile(source), Columns()) is Format.JSON:
        cases = [_from_object(entry, f"{file}, line {line}") for line, entry in json_entries(file)]
    else:
        cases = _from_table(source, str(source))
    if not cases:
        raise InputError(f"{source if isinstance(source, str | PathLike) else 'the list'} holds no cases")
    return cases


def _from_object(entry: Any, where: str) -> Case:
    if not isinstance(entry, Mapping):
        raise InputError(f'{where}: a case is an object with "canonical" and "candidates"')
    values = {column_key(key): value for key, value in entry.items()}
    for key in "canonical", "candidates":
        if key not in values:
            raise InputError(f'{where}: a case needs "{key}" (found: {listed(entry)})')
    canonical = values["canonical"]
    if not isinstance(canonical, str) or not canonical.strip():
        raise InputError(f'{where}: "canonical" must be a name')
    candidates, duplicates = (_names(values.get(key), key, where) for key in ("candidates", "duplicates"))
    return _case(canonical.strip(), candidates, duplicates, values.get(column_key("in_crawl")) is True)


def _names(value: Any, key: str, where: str) -> list[str]:
    value = [] if value is None else value
    if (
        isinstance(value, str | Mapping)
        or not isinstance(value, Iterable)
        or not all(isinstance(name, str) for name in value)
    ):
        raise InputError(f'{where}: "{key}" must be a list of names')
    return [name.strip() for name in value if name.strip()]


def _from_table(source: Any, where: str) -> list[Case]:
    blocks: dict[str, tuple[list[str], list[str]]] = {}
    for row in read_rows(source, ["canonical", "candidate"]):
        mark = row.get("duplicate", "").lower()
        if not row["canonical"] or not row["candidate"]:
            raise InputError(
                f"{where}: the row of {row['canonical'] or row['candidate']!r} lacks its other name"
            )
        if mark not in _YES + _NO:
            raise InputError(f'{where}: "duplicate" must be yes or no, not {row["duplicate"]!r}')
        candidates, duplicates = blocks.setdefault(row["canonical"], ([], []))
        (duplicates if mark in _YES else candidates).append(row["candidate"])
    return [_case(canonical, *block, False) for canonical, block in blocks.items()]


def _case(canonical: str, candidates: list[str], duplicates: list[str], in_crawl: bool) -> Case:
    """A duplicate that is not among the candidates is injected, as in the thesis."""
    others = tuple(name for name in dict.fromkeys([*candidates, *duplicates]) if name != canonical)
    return Case(canonical, others, frozenset(duplicates) - {canonical}, in_crawl)
