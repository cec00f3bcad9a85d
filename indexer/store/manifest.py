"""The JSON file that says what a snapshot holds. Renaming it into place is the one commit."""

import json
import os
from collections import Counter
from dataclasses import asdict, dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

from indexer.analysis import ANALYZER_VERSION
from indexer.errors import InputError
from indexer.store.arrays import StoredFile

FORMAT = 1
MANIFEST = "snapshot.json"


@dataclass
class Archive:
    """An archive as it was when it was read, and what came of it."""

    number: int  # in the ledgers; never used twice
    path: str
    size: int
    modified: int  # nanoseconds since 1970
    checksum: str = ""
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
    name_filter: StoredFile | None
    pages: int
    hosts: int
    tokens: int
    superseded: int

    @property
    def files(self) -> list[StoredFile]:
        return [*self.segments, self.catalog, *filter(None, [self.name_filter])]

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
            "filtered": self.name_filter is not None,
            "bytes": sum(file.size for file in self.files),
            "format": FORMAT,
        }


def snapshot_info(path: str | PathLike[str]) -> dict[str, Any]:
    """A snapshot's totals, its skipped records by reason, and its damaged archives."""
    return read_manifest(Path(path)).summary()


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    if not path.is_file():
        fault = f"is not a snapshot (it has no {MANIFEST})" if folder.exists() else "does not exist"
        raise InputError(f"{folder} {fault}; make a snapshot with: namelink index CRAWL --out SNAPSHOT")
    try:
        fields = json.loads(path.read_bytes())
        versions = fields.pop("format"), fields.pop("analyzer")
        if versions == (FORMAT, ANALYZER_VERSION):
            fields["archives"] = [Archive(**archive) for archive in fields["archives"]]
            fields["segments"] = [StoredFile(*segment) for segment in fields["segments"]]
            fields["catalog"] = StoredFile(*fields["catalog"])
            fields["name_filter"] = fields["name_filter"] and StoredFile(*fields["name_filter"])
            return Manifest(**fields)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(f"{path} is damaged, or is not a snapshot's manifest") from None
    raise InputError(
        f"{folder} has format {versions[0]} and analyzer {versions[1]}, but this namelink reads format "
        f"{FORMAT} and analyzer {ANALYZER_VERSION}; upgrade namelink"
    )


def write_manifest(folder: Path, manifest: Manifest) -> None:
    draft = folder / f"{MANIFEST}.draft"
    with draft.open("w", encoding="utf-8") as file:
        json.dump({"format": FORMAT, "analyzer": ANALYZER_VERSION, **asdict(manifest)}, file, indent=1)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(folder / MANIFEST)
