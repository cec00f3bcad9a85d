"""One immutable segment: its arrays, and the pages stored in them. `docs/snapshot-format.md` lists them."""

import sys
from bisect import bisect_left
from contextlib import suppress
from pathlib import Path

import numpy as np
import zstandard
from numpy.typing import NDArray

from indexer.errors import damaged
from indexer.store.arrays import StoredFile, Strings, map_arrays, ranges, starts_of

PAGE_BITS = 16  # a page's slot is its segment's number, then this many bits of its number in the segment
MAX_PAGES = (1 << PAGE_BITS) - 1
NARROW_TOKENS = 0xFFFF  # in a longer page each position takes two 16-bit units, low half first
TEXT_BLOCK_BYTES = 1 << 16
NO_PAGE, FILTERED = -1, -2  # in `capture_pages`
FILTERED_OUT = "mentions none of the names"  # why a FILTERED capture was skipped

_MAX_CONTENT_BYTES = 64 << 20  # a worker's peak memory is about six times this
_MAX_CAPTURES = 500_000


def fullness(pages: int, captures: int, content_bytes: int) -> float:
    """A segment is closed when this reaches 1."""
    return max(pages / MAX_PAGES, captures / _MAX_CAPTURES, content_bytes / _MAX_CONTENT_BYTES)


class Segment:
    def __init__(self, folder: Path, stored: StoredFile) -> None:
        self.path = folder / stored.name
        self.arrays = arrays = map_arrays(folder, stored)
        self.terms, self.urls = Strings(arrays, "term"), Strings(arrays, "url")
        self.titles, self.hosts = Strings(arrays, "title"), Strings(arrays, "host")
        self._blocks = Strings(arrays, "block")
        self._last_block = -1, b""  # neighbouring pages share a block

    def __len__(self) -> int:
        return len(self.arrays["lengths"])

    @property
    def content_bytes(self) -> int:
        """About what its writer held in memory: text, URLs and tallies."""
        arrays = self.arrays
        return int(arrays["text_starts"][-1]) + len(arrays["url_bytes"]) + 12 * len(arrays["tally_terms"])

    def share_from(self, archives: list[int]) -> float:
        """How much of the segment comes from these archives, from 0 to 1."""
        owners = np.concatenate([self.arrays["capture_archives"], self.arrays["tally_archives"]])
        return float(np.isin(owners, archives).sum() / max(1, len(owners)))

    def title(self, page: int) -> str:
        return self.titles[page].decode(errors="replace")

    def url(self, page: int) -> str:
        return self.urls[self.arrays["page_captures"][page]].decode(errors="replace")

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

    def _block(self, number: int) -> bytes:
        last, text = self._last_block
        if number != last:
            try:
                text = zstandard.decompress(self._blocks[number])
            except (zstandard.ZstdError, IndexError, MemoryError):
                raise damaged(self.path, "a block of text cannot be inflated") from None
            self._last_block = number, text
        return text

    def occurrences(
        self, terms: NDArray[np.int32], live: NDArray[np.bool_], archives: list[int]
    ) -> NDArray[np.int64]:
        """How often each term occurs in the live pages, and in the pages of `archives` that were filtered."""
        arrays = self.arrays
        totals = arrays["occurrences"][terms].astype(np.int64)
        if not live.all():
            firsts = arrays["posting_starts"][terms].astype(np.int64)
            sizes = arrays["posting_starts"][terms + 1] - firsts
            postings = ranges(firsts, sizes)
            pages = arrays["postings"][postings]
            units = arrays["position_starts"][postings + 1] - arrays["position_starts"][postings]
            totals -= _sums((units >> (arrays["lengths"][pages] > NARROW_TOKENS)) * ~live[pages], sizes)
        firsts, ends = (
            np.searchsorted(arrays["tally_terms"], (terms + end).astype(np.uint32)) for end in (0, 1)
        )
        rows = ranges(firsts, ends - firsts)
        counts = arrays["tally_counts"][rows] * np.isin(arrays["tally_archives"][rows], archives)
        return totals + _sums(counts, ends - firsts)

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


def open_segments(folder: Path, files: list[StoredFile]) -> list[Segment]:
    """Each memory map holds a file open, and macOS allows only 256 until a process asks for more."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 4 * len(files)  # for other commits and other files too
        if 0 <= allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if most < 0 else min(wanted, most), most))
    return [Segment(folder, stored) for stored in files]


def _sums(values: NDArray[np.integer], sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """The sum of each run of values."""
    return np.diff(starts_of(values)[starts_of(sizes)])
