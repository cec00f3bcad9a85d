"""Records and lists of names from users' files, in any of the formats of docs/input.md."""

from typing import Any

from corpora.readers.ids import with_ids
from corpora.readers.sources import read_sources, sources_in
from corpora.records import Columns, Record

Source = Any  # a path or a data frame, a list of those, or a list of records, dicts or names


def read_records(source: Source, columns: Columns | None = None, kind: str = "person") -> list[Record]:
    """The records of every source, in order and with distinct ids.

    For any `kind` but "person", no name is split at a comma or "and", and none is set aside as corporate.
    """
    return _records(source, columns or Columns(), kind.lower() == "person")


def read_names(source: Source) -> list[str]:
    """The distinct items of a plain list, whatever they are names of, or the distinct names in records."""
    records = _records(source, Columns(), None)
    return list(dict.fromkeys(one.name for record in records for one in record.authorships))


def _records(source: Source, columns: Columns, people: bool | None) -> list[Record]:
    sources = sources_in(source)
    if isinstance(first := sources[0], list) and all(isinstance(item, Record) for item in first):
        return first
    readings = read_sources(sources, columns, people)
    return [record for reading in readings for record in with_ids(reading.records, reading.ids)]
