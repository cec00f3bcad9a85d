"""Which archives a build must read, and how they are shared among workers."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from indexer.crawl.sources import checksum_of, size_and_stamp
from indexer.ingest import Share
from indexer.store.manifest import Archive

_WORTH_A_WORKER = 4 << 20  # a smaller crawl is indexed in the time that workers take to start
_SHARE_BYTES = 64 << 20
_BATCH_BYTES = 32 << 20
_BATCH_RECORDS = 50_000
_IMBALANCE = 1.3  # the most that a worker's load may exceed the mean by


@dataclass
class Plan:
    kept: list[Archive] = field(default_factory=list)  # on disk and as they were
    gone: list[Archive] = field(default_factory=list)
    unread: list[Path] = field(default_factory=list)
    changed: int = 0  # how many of the unread take the place of their old selves


def sort_archives(files: list[Path], known: list[Archive]) -> Plan:
    """An archive that has only been touched or moved is recognised by its checksum."""
    plan, present = Plan(), {}
    gone: dict[int, list[Archive]] = {}  # by size
    for archive in known:
        if Path(archive.path).exists():
            present[archive.path] = archive
        else:
            gone.setdefault(archive.size, []).append(archive)
    for file in files:
        old, (size, stamp) = present.pop(str(file), None), size_and_stamp(file)
        if old and (old.size, old.stamp) == (size, stamp):
            plan.kept.append(old)
            continue
        alike = [old] if old else gone.get(size, [])
        checksum = checksum_of(file) if any(one.size == size for one in alike) else None
        if same := next((one for one in alike if one.checksum == checksum), None):
            alike.remove(same)
            plan.kept.append(replace(same, path=str(file), stamp=stamp))
        else:
            plan.unread.append(file)
            plan.changed += old is not None
    plan.kept += present.values()
    plan.gone = [archive for archives in gone.values() for archive in archives]
    return plan


def share_out(archives: list[Archive], workers: int) -> Iterator[Share]:
    """Whole archives in shares of about equal size. One too large for that is handed out in batches."""
    total = sum(archive.size for archive in archives)
    if total < _WORTH_A_WORKER:
        yield from [Share(archives, total)] if archives else []
        return
    # With one worker, batches serve only to resume from.
    largest = max(_WORTH_A_WORKER, _IMBALANCE * total / workers if workers > 1 else _SHARE_BYTES)
    whole = sorted((one for one in archives if one.size <= largest), key=lambda one: -one.size)
    rounds = 1 + total // (_SHARE_BYTES * workers)
    shares = [Share([], 0) for _ in range(min(len(whole), workers * rounds))]
    loads = [(0, number) for number in range(len(shares))]
    for archive in whole:
        lightest = shares[number := loads[0][1]]
        lightest.archives.append(archive)
        lightest.size += archive.size
        heapq.heapreplace(loads, (lightest.size, number))
    yield from (share for share in shares if share.archives)
    for archive in archives:
        if archive.size > largest:
            yield from _batches(archive, workers)


def _batches(archive: Archive, workers: int) -> Iterator[Share]:
    """Read the archive here. Its last batch carries its checksum and damage."""
    from indexer.crawl.archives import ArchiveReader

    reader = ArchiveReader(Path(archive.path))
    records, held, start = [], 0, 0
    for record in islice(reader, archive.records, None):
        records.append(record)
        held += sum(map(len, record))
        fair_part = reader.position - start > archive.size / workers
        if held >= _BATCH_BYTES or len(records) >= _BATCH_RECORDS or fair_part:
            yield Share([archive], reader.position - start, records)
            records, held, start = [], 0, reader.position
    finished = replace(archive, checksum=checksum_of(Path(archive.path)), damage=reader.damage)
    yield Share([finished], archive.size - start, records)
