"""The files, frames or objects of one run, each read into a record for every entry."""

import dataclasses
import gc
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from os import PathLike
from os.path import isfile, realpath
from typing import Any, NamedTuple

from corpora.files import InputFile
from corpora.frames import frame_rows, is_frame, plain_row
from corpora.readers.entries import Entry, EntryReader
from corpora.readers.formats import Format, entries_of, format_of
from corpora.readers.headings import headings_named
from corpora.readers.ids import file_ids, run_ids
from corpora.records import NONE, Columns, Record
from corpora.tables import listed
from indexer.errors import InputError

_IN_MEMORY = "the table"
_SUFFIXES = (".csv", ".tsv", ".txt", ".json", ".jsonl", ".gz", ".bib", ".ris", ".xml", ".xlsx", ".parquet")
_FEW = 5  # corporate authors that a file of people may have without being taken for a file of organisations


class Reading(NamedTuple):
    file: InputFile | None  # None for what was passed in memory, which has no format
    format: Format | None
    reader: EntryReader
    records: list[Record]  # one for each entry
    ids: list[str]  # by entry, as the run knows them


def sources_in(source: Any) -> list[Any]:
    """Strings in a list are paths if the first is a file or ends like one, and otherwise names."""
    if isinstance(source, str | PathLike) or is_frame(source):
        return [source]
    if not isinstance(source, Iterable):
        raise InputError(f"records must be a path, a data frame or a list, not a {type(source).__name__}")
    items = list(source)
    first = items[0] if items else None
    is_path = isinstance(first, str) and (first.lower().endswith(_SUFFIXES) or isfile(first))  # noqa: PTH113
    if is_path or isinstance(first, PathLike) or (is_frame(first) and not isinstance(first, Mapping)):
        return list(
            {realpath(one) if isinstance(one, str | PathLike) else id(one): one for one in items}.values()
        )
    return [items]


def read_sources(sources: list[Any], columns: Columns, people: bool | None) -> list[Reading]:
    """A column named by an option must be in some source. In the others, the usual headings apply.

    With `people` None, a plain list may be of anything, and records are of people.
    """
    readings = []
    wanted = unfound = {role: name for role, name in columns.named().items() if name != NONE}
    with _no_collection():
        for source in sources:
            file = InputFile(source) if isinstance(source, str | PathLike) else None
            reading = _read(file, source, columns, people)
            missing = {role for role, name in wanted.items() if not headings_named(name, _header(reading))}
            unfound = {role: name for role, name in unfound.items() if role in missing}
            if missing and len(sources) > 1:
                reading = _read(file, source, dataclasses.replace(columns, **dict.fromkeys(missing)), people)
            readings.append(reading)
    for name in unfound.values():
        raise InputError(
            f'{readings[0].reader.source} has no column "{name}" (found: {listed(_header(readings[0]))})'
        )
    for reading in readings:
        _check(reading)
    ids = run_ids([(reading.reader.source, reading.ids) for reading in readings])
    return [reading._replace(ids=own) for reading, own in zip(readings, ids, strict=True)]


def _read(file: InputFile | None, source: Any, columns: Columns, people: bool | None) -> Reading:
    found = format_of(file, columns) if file else None
    if people is None:
        people = found is not Format.LIST and not isinstance(source, list)
    entries, unit = entries_of(file, found, columns) if file and found else (_in_memory(source), "row")
    reader = EntryReader(str(file or _IN_MEMORY), columns, people)
    first = next(entries, None)
    if first and found is Format.TABLE and not reader.layout(first[1]).has_names:
        return Reading(file, found, reader, [Record("", ())], [""])  # no use in reading on
    records = reader.read(chain([first] if first else [], entries), unit)
    has_record_ids = any(layout.has_record_ids for layout in reader.layouts.values())
    return Reading(file, found, reader, records, file_ids(records, people, has_record_ids))


def _in_memory(source: Iterable[Any]) -> Iterator[Entry]:
    for number, item in enumerate(frame_rows(source) if is_frame(source) else source, 1):
        if not isinstance(item, str | Mapping):
            raise InputError(
                f"item {number} is a {type(item).__name__}, not a path, a name, a dict or a Record"
            )
        yield number, {"name": item} if isinstance(item, str) else plain_row(item.items())


def _header(reading: Reading) -> list[str]:
    return list(dict.fromkeys(heading for header in reading.reader.layouts for heading in header))


def _check(reading: Reading) -> None:
    source, records = reading.reader.source, reading.records
    if not records:
        raise InputError(f"{source} has no records")
    if not any(layout.has_names for layout in reading.reader.layouts.values()):
        raise InputError(
            f'{source} has no column "authors" or "name" (found: {listed(_header(reading))}); '
            "name it with --name-field"
        )
    corporate = {name for record in records for name in record.corporate}
    people: set[str] = set()
    for record in records:
        people.update(authorship.name for authorship in record.authorships)
        if len(people) > len(corporate):
            return
    if corporate and (len(corporate) > _FEW or not people):
        raise InputError(
            f'{source} names mostly organisations, such as "{min(corporate)}", not people; '
            "give --kind organisation"
        )
    if not people:
        raise InputError(f"{source} has no names in it")


@contextmanager
def _no_collection() -> Iterator[None]:
    """Records hold no cycles, and searching them for any again and again doubles the time of reading."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # moves the new objects to the oldest generation without a search
            gc.freeze()
            gc.unfreeze()
        if was_on:
            gc.enable()
