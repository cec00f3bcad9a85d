"""One immutable segment: its arrays, and the pages stored in them. `docs/formats.md` lists the arrays."""

from bisect import bisect_left
from functools import lru_cache
from pathlib import Path

import numpy as np
import zstandard
from numpy.typing import NDArray

from indexer.errors import InputError
from indexer.store.arrays import StoredFile, Strings, map_arrays

PAGE_BITS = 16  # a page's slot is its segment's number, then this many bits of its number in the segment
MAX_PAGES = (1 << PAGE_BITS) - 1
NARROW_TOKENS = 0xFFFF  # in a longer page each position takes two 16-bit units, low half first
TEXT_BLOCK_BYTES = 1 << 16
NO_PAGE, FILTERED = -1, -2  # in `capture_pages`


class Segment:
    def __init__(self, folder: Path, stored: StoredFile) -> None:
        self.path = folder / stored.name
        self.arrays = arrays = map_arrays(folder, stored)
        self.terms, self.urls = Strings(arrays, "term"), Strings(arrays, "url")
        self.titles, self.hosts = Strings(arrays, "title"), Strings(arrays, "host")
        self._blocks = Strings(arrays, "block")
        self._block = lru_cache(maxsize=1)(self._inflate)  # neighbouring pages share a block

    def __len__(self) -> int:
        return len(self.arrays["lengths"])

    def url(self, page: int) -> str:
        return self.urls[self.arrays["page_captures"][page]].decode()

    def date(self, page: int) -> int:
        return int(self.arrays["capture_dates"][self.arrays["page_captures"][page]])

    def linked_hosts(self, page: int) -> list[str]:
        start, end = self.arrays["link_starts"][page : page + 2]
        return [self.hosts[host].decode() for host in self.arrays["links"][start:end]]

    def text(self, page: int) -> bytes:
        start, end = self.arrays["text_starts"][page : page + 2].tolist()
        first, offset = divmod(start, TEXT_BLOCK_BYTES)
        blocks = map(self._block, range(first, (end - 1) // TEXT_BLOCK_BYTES + 1))
        return b"".join(blocks)[offset : offset + end - start]

    def _inflate(self, block: int) -> bytes:
        try:
            return zstandard.decompress(self._blocks[block])
        except zstandard.ZstdError:
            raise InputError(f"{self.path} is damaged; index the crawl again into a new folder") from None

    def postings_of(self, word: bytes) -> range:
        """Where a word's pages are in `postings`."""
        term = bisect_left(self.terms, word)
        if term == len(self.terms) or self.terms[term] != word:
            return range(0)
        return range(*self.arrays["posting_starts"][term : term + 2])

    def positions_at(self, posting: int) -> NDArray[np.uint16] | NDArray[np.uint32]:
        start, end = self.arrays["position_starts"][posting : posting + 2]
        units = self.arrays["positions"][start:end]
        wide = self.arrays["lengths"][self.arrays["postings"][posting]] > NARROW_TOKENS
        return units.view(np.uint32) if wide else units
