"""The JSON file that says what a snapshot holds. Renaming it into place is the one commit."""

import json
from collections import Counter
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_hexdigest

from indexer.analysis import ANALYZER_VERSION
from indexer.errors import InputError, damaged
from indexer.store.arrays import StoredFile

FORMAT = 1
MANIFEST, JOURNAL = "snapshot.json", "snapshot.journal"


@dataclass
class Archive:
    """An archive as it was when it was read, and what came of it."""

    number: int  # in the ledgers; never used twice
    path: str
    size: int
    stamp: int  # changes when it is written to
    checksum: str = ""  # empty until it has been read to its end
    records: int = 0
    damage: str | None = None
    skipped: dict[str, int] = field(default_factory=dict)
    cut: int = 0  # pages that were longer than the limit


@dataclass(frozen=True)
class Manifest:
    generation: int
    archives: list[Archive]
    next_archive: int
    segments: list[StoredFile]
    catalog: StoredFile
    contents: StoredFile  # Whoosh's table of contents
    name_filter: StoredFile | None
    pages: int
    hosts: int
    tokens: int
    superseded: int

    @property
    def pinned_files(self) -> list[StoredFile]:
        """What a reader keeps from being removed."""
        return [*self.segments, self.catalog, *filter(None, [self.name_filter])]

    @property
    def files(self) -> list[StoredFile]:
        return [*self.pinned_files, self.contents]

    def to_bytes(self) -> bytes:
        """JSON whose first line is the checksum of all the others."""
        body = json.dumps({"format": FORMAT, "analyzer": ANALYZER_VERSION, **asdict(self)}, indent=1)
        rest = body.partition("\n")[2].encode() + b"\n"
        return _first_line(rest) + b"\n" + rest

    def summary(self) -> dict[str, Any]:
        skipped = Counter({"replaced by a later capture": self.superseded})
        for archive in self.archives:
            skipped.update(archive.skipped)
        return {
            "pages": self.pages,
            "hosts": self.hosts,
            "skipped": dict(sorted((+skipped).items(), key=lambda item: (-item[1], item[0]))),
            "damaged": [{"file": one.path, "reason": one.damage} for one in self.archives if one.damage],
            "cut": sum(archive.cut for archive in self.archives),
            "tokens": self.tokens,
            "archives": len(self.archives),
            "segments": len(self.segments),
            "filtered": self.name_filter is not None,
            "bytes": sum(file.size for file in self.files),
            "format": FORMAT,
        }


def snapshot_info(path: str | PathLike[str]) -> dict[str, Any]:
    """A snapshot's totals, its skipped records by reason, and its damaged archives."""
    return read_manifest(Path(path)).summary()


def _first_line(rest: bytes) -> bytes:
    return f'{{"checksum": "{xxh3_128_hexdigest(rest)}",'.encode()


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        if (folder / JOURNAL).exists():
            raise InputError(f"the first build of {folder} has not finished; if it was stopped, run it again")
        fault = f"is not a snapshot (it has no {MANIFEST})" if folder.exists() else "does not exist"
        raise InputError(f"{folder} {fault}; make a snapshot with: namelink index CRAWL --out SNAPSHOT")
    data = path.read_bytes()
    try:
        fields = json.loads(data)
        versions = fields.pop("format"), fields.pop("analyzer")
        newer = versions > (FORMAT, ANALYZER_VERSION)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise damaged(path, "it is not a snapshot's manifest") from None
    if versions != (FORMAT, ANALYZER_VERSION):
        raise InputError(
            f"{folder} has format {versions[0]} and analyzer {versions[1]}, but this namelink reads format "
            f"{FORMAT} and analyzer {ANALYZER_VERSION}; "
            + ("upgrade namelink" if newer else "index the crawl into a new folder")
        )
    first, _, rest = data.partition(b"\n")
    if first != _first_line(rest):
        raise damaged(path, "its checksum does not match")
    del fields["checksum"]
    fields["archives"] = [Archive(**archive) for archive in fields["archives"]]
    fields["segments"] = [StoredFile(*segment) for segment in fields["segments"]]
    for single in "catalog", "contents", "name_filter":
        fields[single] = fields[single] and StoredFile(*fields[single])
    return Manifest(**fields)
