"""The live pages of one commit, by page number."""

from datetime import UTC, datetime, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.crawl.urls import sites_of
from indexer.errors import SnapshotDamaged
from indexer.store.arrays import Strings, map_arrays
from indexer.store.manifest import Manifest, read_manifest
from indexer.store.segment import MAX_PAGES, PAGE_BITS, Segment, open_segments


class PageStore:
    """Pages are numbered from 0 in the order of their URLs, so a number holds for one commit only."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        catalog = map_arrays(folder, manifest.catalog, pinned=True)
        self.segments = open_segments(folder, manifest.segments)
        self.slots: NDArray[np.int64] = catalog["slots"]  # by page
        self.lengths: NDArray[np.uint32] = catalog["lengths"]  # by page, in tokens
        self.page_hosts: NDArray[np.int32] = catalog["page_hosts"]  # by page: a place in `hosts`
        self.hosts = Strings(catalog, "host")
        # By segment, then by stored page: its page number, or -1 if it is no longer live.
        self.all_numbers: NDArray[np.int32] = catalog["numbers"]
        self.segment_starts: NDArray[np.int64] = catalog["segment_starts"]
        self.numbers = np.split(self.all_numbers, self.segment_starts[1:-1])

    @classmethod
    def of_last_commit(cls, folder: Path) -> "PageStore":
        while True:
            manifest = read_manifest(folder)
            try:
                return cls(folder.absolute(), manifest)
            except SnapshotDamaged:
                if read_manifest(folder) == manifest:  # else a build has replaced the files meanwhile
                    raise

    def __len__(self) -> int:
        return len(self.slots)

    def _locate(self, page: int) -> tuple[Segment, int]:
        if not 0 <= page < len(self.slots):
            raise IndexError(f"there is no page {page}; pages run from 0 to {len(self.slots) - 1}")
        slot = int(self.slots[page])
        return self.segments[slot >> PAGE_BITS], slot & MAX_PAGES

    def url(self, page: int) -> str:
        return Segment.url(*self._locate(page))

    def host(self, page: int) -> str:
        return self.hosts[self.page_hosts[page]].decode()

    def title(self, page: int) -> str:
        return Segment.title(*self._locate(page))

    def text(self, page: int) -> bytes:
        return Segment.text(*self._locate(page))

    def date(self, page: int) -> datetime | None:
        date = Segment.date(*self._locate(page))
        return datetime.fromtimestamp(0, UTC) + timedelta(microseconds=date) if date else None

    def linked_hosts(self, page: int) -> list[str]:
        return Segment.linked_hosts(*self._locate(page))

    @cached_property
    def sites(self) -> dict[str, list[int]]:
        """The hosts under each domain."""
        sites: dict[str, list[int]] = {}
        for number, host in enumerate(self.hosts.tolist()):
            for site in sites_of(host.decode()):
                sites.setdefault(site, []).append(number)
        return sites

    def on_site(self, site: str) -> NDArray[np.int64]:
        return np.flatnonzero(np.isin(self.page_hosts, self.sites.get(site, [])))

    def in_storage_order(self, pages: NDArray[np.integer]) -> NDArray[np.int64]:
        """The order in which to read these pages so that each block of text is inflated once."""
        return np.argsort(self.slots[pages], kind="stable")

    def __reduce__(self) -> tuple[Any, ...]:
        return _reopen, (self.folder, self.manifest)


_LAST_OPENED: dict[tuple[Path, str], PageStore] = {}


def _reopen(folder: Path, manifest: Manifest) -> PageStore:
    """A worker maps a commit once, however many tasks name it."""
    key = folder, manifest.catalog.name
    store = _LAST_OPENED.get(key)
    if store is None:
        _LAST_OPENED.clear()
        _LAST_OPENED[key] = store = PageStore(folder, manifest)
    return store
