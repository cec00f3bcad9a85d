"""Captures in, segment files out."""

from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
import zstandard
from numpy.typing import NDArray

from indexer.crawl.records import Capture, PageText
from indexer.crawl.urls import page_host
from indexer.scanner import Scan, scan
from indexer.store import segment
from indexer.store.arrays import Arrays, StoredFile, Strings, starts_of, write_arrays
from indexer.store.invert import invert
from indexer.store.segment import FILTERED, FILTERED_OUT, NO_PAGE, TEXT_BLOCK_BYTES

_LINK_BYTES = 16  # a link takes as much memory as this much text, beside its letters


class Tally(NamedTuple):
    """How often each word occurs in some pages of one archive that a name filter left out."""

    archive: int
    words: bytes  # terms, with spaces between
    counts: NDArray[np.integer]


class SegmentWriter:
    """Holds captures until they fill a segment."""

    def __init__(self, folder: Path) -> None:
        self.written: list[StoredFile] = []
        self._folder = folder
        self._clear()

    def _clear(self) -> None:
        self._entries: list[tuple[bytes, int, Capture]] = []  # URL, archive, capture
        self._tallies: list[Tally] = []
        self._pages = self._bytes = 0

    def add(self, capture: Capture, archive: int) -> None:
        self._entries.append((capture.url.encode(errors="replace"), archive, capture))
        self._bytes += len(capture.url)
        if page := capture.page:
            self._pages += 1
            self._bytes += len(page.text) + sum(map(len, page.linked_hosts), len(page.title))
            self._bytes += _LINK_BYTES * len(page.linked_hosts)
        self._flush_if_full()

    def add_tally(self, tally: Tally) -> None:
        self._tallies.append(tally)
        self._bytes += len(tally.words) + 4 * len(tally.counts)
        self._flush_if_full()

    def _flush_if_full(self) -> None:
        if segment.fullness(self._pages, len(self._entries), self._bytes) >= 1:
            self.flush()

    def flush(self) -> None:
        if self._entries or self._tallies:
            self.written.append(write_arrays(self._folder, "segment", self._arrays()))
            self._clear()

    def _arrays(self) -> Arrays:
        self._entries.sort(key=lambda entry: entry[0])
        captures = [capture for _, _, capture in self._entries]
        pages = [capture.page for capture in captures if capture.page]
        page_captures = np.flatnonzero([capture.page is not None for capture in captures])
        capture_pages = np.array([FILTERED if one.skipped == FILTERED_OUT else NO_PAGE for one in captures])
        capture_pages[page_captures] = np.arange(len(pages))
        texts = [page.text for page in pages]
        scanned = scan(texts + [tally.words for tally in self._tallies])
        postings, places = invert(scanned, len(pages))
        return {
            **postings,
            **_add_up(self._tallies, scanned, places),
            **_compress(texts),
            **_number_hosts([capture.url for capture in captures if capture.page], pages),
            **Strings.pack("title", [page.title.encode(errors="replace") for page in pages]).arrays,
            **Strings.pack("url", [url for url, _, _ in self._entries]).arrays,
            "page_captures": page_captures.astype(np.uint32),
            "capture_pages": capture_pages.astype(np.int32),
            "capture_archives": np.array([archive for _, archive, _ in self._entries], np.uint32),
            "capture_dates": np.array([capture.date for capture in captures], np.int64),
            "capture_digests": np.array([capture.digest for capture in captures], np.uint64),
            "capture_statuses": np.array([capture.status for capture in captures], np.uint16),
        }


def _add_up(tallies: list[Tally], scanned: Scan, places: NDArray[np.int64]) -> Arrays:
    """The tallies by term and then archive. Their words are the last texts of `scanned`."""
    starts = scanned.token_starts[-len(tallies) - 1 :]
    archives = np.repeat(np.array([tally.archive for tally in tallies], np.int64), np.diff(starts))
    keys, which = np.unique(places[scanned.tokens[starts[0] :]] << 32 | archives, return_inverse=True)
    counts = np.bincount(which, np.concatenate([[], *(tally.counts for tally in tallies)]))
    return {
        "tally_terms": (keys >> 32).astype(np.uint32),
        "tally_archives": keys.astype(np.uint32),
        "tally_counts": counts.astype(np.int64),
    }


def _compress(texts: list[bytes]) -> Arrays:
    text, compress = memoryview(b"".join(texts)), zstandard.ZstdCompressor(1, write_checksum=True).compress
    blocks = [compress(text[at : at + TEXT_BLOCK_BYTES]) for at in range(0, len(text), TEXT_BLOCK_BYTES)]
    return {**Strings.pack("block", blocks).arrays, "text_starts": starts_of(map(len, texts), np.uint32)}


def _number_hosts(urls: list[str], pages: list[PageText]) -> Arrays:
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    return {
        "page_hosts": np.array([numbers[page_host(url)] for url in urls], np.uint32),
        "links": np.array([numbers[host] for page in pages for host in page.linked_hosts], np.uint32),
        "link_starts": starts_of((len(page.linked_hosts) for page in pages), np.uint32),
        **Strings.pack("host", [host.encode(errors="replace") for host in numbers]).arrays,
    }
