"""Which archives a build must read, and how they are shared among workers."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from indexer.crawl.archives import ArchiveReader
from indexer.ingest import Share, checksum_of
from indexer.store.manifest import Archive, Manifest

_WORTH_A_WORKER = 4 << 20  # a smaller crawl is indexed in the time that workers take to start
_SHARE_BYTES = 64 << 20
_BATCH_BYTES = 32 << 20
_BATCH_RECORDS = 50_000
_IMBALANCE = 1.3  # the most that a worker's load may exceed the mean by


def sort_archives(files: list[Path], before: Manifest | None) -> tuple[list[Archive], list[Archive]]:
    """The archives that the snapshot keeps as they are, and those to read.

    An archive that has changed is read again and takes the place of its old self. One that has only been
    touched or moved is recognised by its checksum. One that is gone keeps its pages.
    """
    kept = {archive.path: archive for archive in before.archives} if before else {}
    gone: dict[int, list[Archive]] = {}
    for archive in kept.values():
        if not Path(archive.path).exists():
            gone.setdefault(archive.size, []).append(archive)
    numbers, unread = count(before.next_archive if before else 0), []
    for file in files:
        status, path = file.stat(), str(file.resolve())
        old = kept.pop(path, None)
        if old and (old.size, old.modified) == (status.st_size, status.st_mtime_ns):
            kept[path] = old
            continue
        alike = [old] if old else [one for one in gone.get(status.st_size, []) if one.path in kept]
        checksum = checksum_of(file) if any(one.size == status.st_size for one in alike) else None
        if same := next((one for one in alike if one.checksum == checksum), None):
            kept.pop(same.path, None)
            kept[path] = replace(same, path=path, modified=status.st_mtime_ns)
        else:
            unread.append(Archive(next(numbers), path, status.st_size, status.st_mtime_ns))
    return list(kept.values()), unread


def share_out(archives: list[Archive], workers: int) -> Iterator[Share]:
    """Whole archives in shares of about equal size. An archive too large for that is handed out in batches."""
    total = sum(archive.size for archive in archives)
    if total < _WORTH_A_WORKER:
        yield Share(archives, size=total)
        return
    whole = sorted(archives, key=lambda archive: -archive.size)
    huge = []
    while whole and whole[0].size > max(_WORTH_A_WORKER, _IMBALANCE * total / workers):
        huge.append(whole.pop(0))
    rounds = 1 + total // (_SHARE_BYTES * workers)
    shares = [Share() for _ in range(min(len(whole), workers * rounds))]
    for archive in whole:
        lightest = min(shares, key=lambda share: share.size)
        lightest.archives.append(archive)
        lightest.size += archive.size
    yield from shares
    for archive in huge:
        yield from _batches(archive, workers)


def _batches(archive: Archive, workers: int) -> Iterator[Share]:
    """Read the archive here, and note its checksum and damage in it."""
    reader = ArchiveReader(Path(archive.path))
    records, held, start = [], 0, 0
    for record in reader:
        records.append(record)
        held += len(record.block)
        fair_part = reader.position - start > archive.size / workers
        if held >= _BATCH_BYTES or len(records) >= _BATCH_RECORDS or fair_part:
            yield Share(records={archive.number: records}, size=reader.position - start)
            records, held, start = [], 0, reader.position
    archive.checksum, archive.damage = checksum_of(Path(archive.path)), reader.damage
    yield Share(records={archive.number: records}, size=archive.size - start)
