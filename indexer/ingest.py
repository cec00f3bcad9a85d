"""A worker's share of a build: archives or records in, segments and an account of them out."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from xxhash import xxh3_128

from indexer.crawl.archives import ArchiveReader, ArchiveRecord
from indexer.store.arrays import StoredFile, map_arrays
from indexer.store.manifest import Archive

FILTERED_OUT = "mentions none of the names"


@dataclass
class Share:
    """Work for one worker: whole archives to read, or records that the parent has read from one."""

    archives: list[Archive] = field(default_factory=list)
    records: dict[int, list[ArchiveRecord]] = field(default_factory=dict)  # by archive number
    size: int = 0  # bytes of the crawl that it stands for


@dataclass
class Outcome:
    size: int
    segments: list[StoredFile] = field(default_factory=list)
    finished: dict[int, tuple[str, str | None]] = field(default_factory=dict)  # by archive: checksum, damage
    skipped: dict[int, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    cut: Counter[int] = field(default_factory=Counter)


def checksum_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, xxh3_128).hexdigest()  # type: ignore[arg-type]


def ingest(folder: Path, name_filter: StoredFile | None, share: Share) -> Outcome:
    # The parent imports this module too, and has no use for Numba or the HTML parser.
    from indexer.crawl.captures import read_capture
    from indexer.search.name_finder import NameFinder
    from indexer.store.writer import SegmentWriter

    writer = SegmentWriter(folder, NameFinder(**map_arrays(folder, name_filter)) if name_filter else None)
    outcome = Outcome(share.size)

    def add(archive: int, records: Iterable[ArchiveRecord]) -> None:
        for capture in map(read_capture, records):
            if capture.url:
                writer.add(capture, archive)
            if capture.skipped:
                outcome.skipped[archive][capture.skipped] += 1
            outcome.cut[archive] += capture.cut

    for number, records in share.records.items():
        add(number, records)
    for archive in share.archives:
        checksum, reader = checksum_of(Path(archive.path)), ArchiveReader(Path(archive.path))
        add(archive.number, reader)
        outcome.finished[archive.number] = checksum, reader.damage
    writer.flush()
    outcome.segments = writer.written
    for number, count in writer.filtered.items():
        outcome.skipped[number][FILTERED_OUT] += count
    return outcome
