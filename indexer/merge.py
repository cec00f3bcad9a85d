"""Small segments become one, and a segment loses the pages of archives that the snapshot no longer has.

A merge indexes the stored text again. So it needs no more memory than a build, and has no format of its own.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path

import numpy as np

from indexer.crawl.records import Capture, PageText
from indexer.store.arrays import StoredFile, check_files
from indexer.store.segment import FILTERED, FILTERED_OUT, Segment, fullness

_TIER_RATIO = 4  # this many segments of one size are merged into one of the next
_SMALLEST_TIER = 5
_MOST_WASTE = 1 / 3


def choose_merges(folder: Path, segments: list[StoredFile], archives: list[int]) -> list[list[StoredFile]]:
    """Groups of segments to write anew. Each page is rewritten once for each tier that it rises."""
    tiers: dict[int, list[StoredFile]] = defaultdict(list)
    wasteful = []
    for stored in segments:
        segment = Segment(folder, stored)
        share = segment.share_from(archives)
        if 0 < share < 1 - _MOST_WASTE:
            wasteful.append([stored])
        elif share:
            size = fullness(len(segment), len(segment.urls), segment.content_bytes) * share
            tiers[min(_SMALLEST_TIER, int(-math.log(size, _TIER_RATIO)))].append(stored)
    groups = [
        members[first : first + _TIER_RATIO**tier]  # together they fit in one segment
        for tier, members in tiers.items()
        if tier > 0
        for first in range(0, len(members), _TIER_RATIO**tier)
    ]
    return wasteful + [group for group in groups if len(group) >= _TIER_RATIO]


def merge(folder: Path, group: list[StoredFile], archives: Collection[int]) -> list[StoredFile]:
    """Captures that a later one has replaced stay, since they count again if its archive is pruned."""
    from indexer.store.writer import SegmentWriter, Tally

    check_files(folder, group)  # or damage would get a new checksum, and could never be found
    writer, archives = SegmentWriter(folder), set(archives)
    for stored in group:
        segment = Segment(folder, stored)
        for capture, archive in _captures(segment, archives):
            writer.add(capture, archive)
        terms, owners, counts = (segment.arrays[f"tally_{part}"] for part in ("terms", "archives", "counts"))
        for archive in archives.intersection(np.unique(owners).tolist()):
            words = b" ".join(map(segment.terms.__getitem__, terms[owners == archive].tolist()))
            writer.add_tally(Tally(archive, words, counts[owners == archive]))
    writer.flush()
    return writer.written


def _captures(segment: Segment, archives: set[int]) -> Iterator[tuple[Capture, int]]:
    names = "archives", "pages", "dates", "digests", "statuses"
    columns = (segment.arrays[f"capture_{name}"].tolist() for name in names)
    for url, archive, page, date, digest, status in zip(segment.urls.tolist(), *columns, strict=True):
        if archive in archives:
            content = None
            if page >= 0:
                content = PageText(segment.title(page), segment.text(page), segment.linked_hosts(page))
            skipped = FILTERED_OUT if page == FILTERED else ""
            yield Capture(url.decode(), date, digest, status, content, skipped), archive
