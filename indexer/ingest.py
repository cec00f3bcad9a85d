"""A worker's share of a build: archives or records in, segments and an account of them out."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import chain, islice
from pathlib import Path

from indexer.batching import batches
from indexer.crawl.records import ArchiveRecord, Capture
from indexer.crawl.sources import checksum_of
from indexer.store.arrays import StoredFile, map_arrays
from indexer.store.manifest import Archive

_READ_AHEAD_BYTES = 1 << 19  # reading and parsing in longer turns keeps each in cache, and saves a tenth


@dataclass
class Share:
    """Work for one worker: archives to read to their end, or `records` that the parent has read from one."""

    archives: list[Archive]
    size: int  # bytes of the crawl that it stands for
    records: list[ArchiveRecord] | None = None

    def __str__(self) -> str:
        return ", ".join(archive.path for archive in self.archives)


@dataclass
class Outcome:
    size: int
    segments: list[StoredFile]
    accounts: list[Archive]  # their counts cover this share alone


def ingest(folder: Path, name_filter: StoredFile | None, share: Share) -> Outcome:
    # The parent imports this module too, and has no use for Numba or the parsers.
    from indexer.crawl.archives import ArchiveReader
    from indexer.crawl.captures import read_capture
    from indexer.search.name_finder import NameFinder
    from indexer.sifting import sift
    from indexer.store.writer import SegmentWriter, Tally

    writer = SegmentWriter(folder)

    def add(archive: Archive, records: Iterable[ArchiveRecord]) -> Archive:
        records = chain.from_iterable(
            batches(records, lambda record: sum(map(len, record)), _READ_AHEAD_BYTES)
        )
        items: Iterable[Capture | Tally] = (captures := map(read_capture, records))
        if name_filter:
            items = sift(captures, archive.number, NameFinder(**map_arrays(folder, name_filter)))
        reasons, cut = Counter[str](), 0
        for item in items:
            if isinstance(item, Tally):
                writer.add_tally(item)
                continue
            if item.url:
                writer.add(item, archive.number)
            reasons[item.skipped] += 1
            cut += item.cut
        count = reasons.total()
        del reasons[""]
        return replace(archive, records=count, skipped=dict(reasons), cut=cut)

    accounts = []
    for archive in share.archives:
        if share.records is not None:
            accounts.append(add(archive, share.records))
            continue
        checksum, reader = checksum_of(Path(archive.path)), ArchiveReader(Path(archive.path))
        account = add(archive, islice(reader, archive.records, None))
        accounts.append(replace(account, checksum=checksum, damage=reader.damage))
    writer.flush()
    return Outcome(share.size, writer.written, accounts)
