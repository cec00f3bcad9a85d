"""Which capture of each URL is its page, decided from the ledgers of all segments."""

from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import Arrays, Strings, starts_of
from indexer.store.segment import PAGE_BITS, Segment

# These say nothing of whether the page is still there: unreadable, not modified, timeout, too many requests.
_PASSING_STATUSES = (0, 304, 408, 429)


def catalog_pages(segments: Sequence[Segment], archives: Collection[int]) -> tuple[Arrays, int]:
    """Number the live pages in URL order. Also return how many pages a later capture has replaced.

    Only captures from `archives` count. A URL's latest capture decides; at the same instant a success
    beats a failure, and then the larger digest wins. So the order of reading never matters.
    """

    def column(name: str) -> NDArray[Any]:
        return np.concatenate([segment.arrays[name] for segment in segments] or [np.zeros(0, np.int32)])

    statuses, pages = column("capture_statuses"), column("capture_pages")
    counted = np.isin(column("capture_archives"), list(archives))
    counted &= (statuses < 500) & ~np.isin(statuses, _PASSING_STATUSES)
    by_time = np.lexsort(
        (pages >= 0, column("capture_digests"), statuses // 100 == 2, column("capture_dates"))
    )
    urls = [url for segment in segments for url in segment.urls.tolist()]
    order = sorted(by_time[counted[by_time]].tolist(), key=urls.__getitem__)  # stable: each URL's latest last
    latest = np.array([this for this, then in pairwise(order) if urls[this] != urls[then]] + order[-1:], int)
    live = latest[pages[latest] >= 0]

    homes = np.repeat(np.arange(len(segments)), [len(segment.urls) for segment in segments])[live]
    segment_starts = starts_of(map(len, segments))
    stored = segment_starts[homes] + pages[live]
    numbers = np.full(segment_starts[-1], -1, np.int32)
    numbers[stored] = np.arange(len(live))
    hosts, page_hosts = _number_hosts(segments, homes, column("page_hosts")[stored])
    catalog = {
        "slots": (homes << PAGE_BITS) | pages[live],
        "segment_starts": segment_starts,
        "numbers": numbers,
        "lengths": column("lengths")[stored],
        "page_hosts": page_hosts,
        **Strings.pack("host", hosts).arrays,
    }
    return catalog, int(np.count_nonzero(counted & (pages >= 0))) - len(live)


def _number_hosts(
    segments: Sequence[Segment], homes: NDArray[np.int64], local: NDArray[np.uint32]
) -> tuple[list[bytes], NDArray[np.int32]]:
    """The live pages' hosts in order, and each page's place among them."""
    keys, which = np.unique(homes << 32 | local, return_inverse=True)
    names = [segments[key >> 32].hosts[key & 0xFFFFFFFF] for key in keys.tolist()]
    places = {name: place for place, name in enumerate(sorted(set(names)))}
    return list(places), np.array([places[name] for name in names], np.int32)[which]
