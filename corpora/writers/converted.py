"""Records from any format as CSV or JSON Lines of namelink's own, with their person ids."""

import io
from collections.abc import Sequence
from typing import Any

import orjson

from corpora.readers.sources import Reading
from corpora.records import ORCID, Authorship
from corpora.tables import write_csv
from corpora.writers.renaming import IDS, Renamed, joined_ids

SUFFIXES = (".csv", ".jsonl")


def converted(reading: Reading, entries: Sequence[Sequence[Renamed]], suffix: str) -> bytes:
    rows = []
    for record, record_id, renamed in zip(reading.records, reading.ids, entries, strict=True):
        authors = [one._replace(name=new.new) for one, new in zip(record.authorships, renamed, strict=True)]
        own = _cells(authors, renamed) if suffix == ".csv" else _objects(authors, renamed)
        row = {"id": record_id, **own, "year": record.year, "corporate_authors": list(record.corporate)}
        rows.append(row | {name: text for name, text in record.fields.items() if name not in row})
    if suffix == ".jsonl":
        filled = ({key: value for key, value in row.items() if value} for row in rows)
        return b"".join(orjson.dumps(row) + b"\n" for row in filled)
    import pyarrow as pa

    header = dict.fromkeys(key for row in rows for key in row)
    columns = {key: cells for key in header if any(cells := [row.get(key) for row in rows])}
    write_csv(pa.table(columns), out := io.BytesIO())
    return out.getvalue()


def _cells(authors: Sequence[Authorship], renamed: Sequence[Renamed]) -> dict[str, Any]:
    orcids = [dict(one.identifiers).get(ORCID, "") for one in authors]
    affiliations = ["; ".join(one.affiliations) for one in authors]
    return {
        "authors": "; ".join(one.name for one in authors),
        IDS: joined_ids(renamed),
        "orcids": "; ".join(orcids) if any(orcids) else "",
        "affiliations": " | ".join(affiliations) if any(affiliations) else "",
    }


def _objects(authors: Sequence[Authorship], renamed: Sequence[Renamed]) -> dict[str, Any]:
    objects = (
        {"name": one.name, "identifiers": dict(one.identifiers), "affiliations": one.affiliations}
        for one in authors
    )
    return {
        "authors": [{key: value for key, value in one.items() if value} for one in objects],
        IDS: [one.person or None for one in renamed],
    }
