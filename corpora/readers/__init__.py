"""Records and lists of names from users' files."""

import gzip
import json
from pathlib import Path
from typing import Any

from corpora.records import Authorship, Columns, Record

Source = Any  # a path, several paths, a data frame, or records in memory


def read_records(source: Source, columns: Columns | None = None, kind: str = "person") -> list[Record]:
    if isinstance(source, list) and source and isinstance(source[0], Record):
        return source
    paths = source if isinstance(source, list) else [source]
    return [
        Record(
            row["id"],
            tuple(map(Authorship, row["authors"])),
            {key: row[key] for key in ("title", "venue") if row.get(key)},
            int(row["year"]) if row.get("year") else None,
            str(path),
        )
        for path in paths
        for row in map(json.loads, (gzip.open if str(path).endswith(".gz") else open)(path, "rb"))
    ]


def read_names(path: Path) -> list[str]:
    """One name a line."""
    return [name for line in Path(path).read_text("utf-8-sig").splitlines() if (name := line.strip())]
