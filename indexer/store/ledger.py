"""Which capture of each URL is its page, decided from the ledgers of all segments."""

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import Arrays, Strings, starts_of
from indexer.store.segment import MAX_PAGES, PAGE_BITS, Segment

# These say nothing of whether the page is still there: unreadable, not modified, timeout, too many requests.
_PASSING_STATUSES = (0, 304, 408, 429)
_SAMPLE_STEP, _SAMPLES_AT_ONCE = 1024, 256  # about 260,000 URLs are in memory at a time


def catalog_pages(segments: Sequence[Segment], archives: Collection[int]) -> tuple[Arrays, int]:
    """Number the live pages in URL order. Also return how many pages a later capture has replaced.

    Only captures from `archives` count. A URL's latest capture decides; at the same instant a success
    beats a failure, and then the larger digest wins. So the order of reading never matters.
    """
    counted = np.array(list(archives), np.int64)
    parts = [_live_slots(segments, rows, counted) for rows in _url_ranges(segments)]
    slots = np.concatenate([np.zeros(0, np.int64), *(live for live, _ in parts)])
    segment_starts = starts_of(map(len, segments))
    numbers = np.full(segment_starts[-1], -1, np.int32)
    numbers[segment_starts[slots >> PAGE_BITS] + (slots & MAX_PAGES)] = np.arange(len(slots))

    lengths, page_hosts = np.empty(len(slots), np.uint32), np.empty(len(slots), np.int32)
    hosts: dict[bytes, int] = {}  # numbered as met
    for segment, own in zip(segments, np.split(numbers, segment_starts[1:-1]), strict=False):
        live, names = own >= 0, segment.hosts.tolist()
        used, which = np.unique(segment.arrays["page_hosts"][live], return_inverse=True)
        met = np.array([hosts.setdefault(names[host], len(hosts)) for host in used.tolist()], np.int32)
        lengths[own[live]], page_hosts[own[live]] = segment.arrays["lengths"][live], met[which]
    in_order = sorted(hosts)
    catalog = {
        "slots": slots,
        "segment_starts": segment_starts,
        "numbers": numbers,
        "lengths": lengths,
        "page_hosts": np.argsort([hosts[name] for name in in_order]).astype(np.int32)[page_hosts],
        **Strings.pack("host", in_order).arrays,
    }
    return catalog, sum(replaced for _, replaced in parts)


def _url_ranges(segments: Sequence[Segment]) -> Iterator[list[slice]]:
    """Successive ranges of URLs, as rows of each segment's ledger. A ledger is in URL order."""
    urls = [segment.urls for segment in segments]
    sample = sorted(own[row] for own in urls for row in range(0, len(own), _SAMPLE_STEP))
    starts = [0] * len(urls)
    for limit in [*sample[_SAMPLES_AT_ONCE::_SAMPLES_AT_ONCE], b"\xff"] if urls else []:
        ends = [bisect_left(own, limit) for own in urls]
        yield list(map(slice, starts, ends))
        starts = ends


def _live_slots(
    segments: Sequence[Segment], rows: list[slice], archives: NDArray[np.int64]
) -> tuple[NDArray[np.int64], int]:
    parts = list(zip(segments, rows, strict=True))

    def column(name: str) -> NDArray[Any]:
        return np.concatenate([segment.arrays[f"capture_{name}"][own] for segment, own in parts])

    statuses, pages = column("statuses"), column("pages")
    counted = np.isin(column("archives"), archives) & (statuses < 500) & ~np.isin(statuses, _PASSING_STATUSES)
    urls = [url for segment, own in parts for url in segment.urls.tolist(own.start, own.stop)]
    order = np.array(sorted(np.flatnonzero(counted).tolist(), key=urls.__getitem__), np.int64)
    is_last = np.ones(len(order), np.bool_)
    is_last[:-1] = [this != then for this, then in pairwise(map(urls.__getitem__, order.tolist()))]
    if not is_last.all():
        ranks = pages >= 0, column("digests"), statuses // 100 == 2, column("dates")
        order = order[np.lexsort((*(rank[order] for rank in ranks), np.cumsum(is_last) - is_last))]
    live = order[is_last & (pages[order] >= 0)]
    homes = np.repeat(np.arange(len(segments)), [own.stop - own.start for own in rows])
    return homes[live] << PAGE_BITS | pages[live], int(np.count_nonzero(counted & (pages >= 0))) - len(live)
