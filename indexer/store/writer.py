"""Captures in, segment files out."""

from collections import Counter, defaultdict
from pathlib import Path
from uuid import uuid4

import numpy as np
import zstandard
from numpy.typing import NDArray

from indexer.crawl.captures import Capture
from indexer.crawl.pages import PageText
from indexer.crawl.urls import host_of
from indexer.scanner import Scan, scan
from indexer.search.name_finder import NameFinder
from indexer.store.arrays import Arrays, StoredFile, Strings, starts_of, write_arrays
from indexer.store.invert import invert
from indexer.store.segment import FILTERED, MAX_PAGES, NO_PAGE, TEXT_BLOCK_BYTES

_SEGMENT_TEXT_BYTES = 64 << 20  # a worker's peak memory is about six times this
_SEGMENT_CAPTURES = 500_000


class SegmentWriter:
    """Holds captures until they fill a segment. With `names`, it keeps only pages that mention one."""

    def __init__(self, folder: Path, names: NameFinder | None = None) -> None:
        self.written: list[StoredFile] = []
        self.filtered: Counter[int] = Counter()  # by archive
        self._folder, self._names = folder, names
        self._clear()

    def _clear(self) -> None:
        self._captures: list[Capture] = []
        self._archives: list[int] = []
        self._pages: list[PageText] = []
        self._text_bytes = 0

    def add(self, capture: Capture, archive: int) -> None:
        self._captures.append(capture)
        self._archives.append(archive)
        if capture.page:
            self._pages.append(capture.page)
            self._text_bytes += len(capture.page.text)
        full = len(self._pages) == MAX_PAGES or len(self._captures) == _SEGMENT_CAPTURES
        if full or self._text_bytes >= _SEGMENT_TEXT_BYTES:
            self.flush()

    def flush(self) -> None:
        if self._captures:
            self.written.append(write_arrays(self._folder / f"{uuid4().hex}.segment", self._arrays()))
            self._clear()

    def _arrays(self) -> Arrays:
        captures, archives = self._captures, np.array(self._archives, np.uint32)
        with_page = np.flatnonzero([capture.page is not None for capture in captures])
        scanned = scan([page.text for page in self._pages], spans=self._names is not None)
        keep = self._names.mentioned_in(scanned) if self._names else np.ones(len(with_page), np.bool_)
        self.filtered.update(archives[with_page[~keep]].tolist())
        kept = np.flatnonzero(keep)
        capture_pages = np.full(len(captures), NO_PAGE, np.int32)
        capture_pages[with_page] = np.where(keep, np.cumsum(keep) - 1, FILTERED)
        postings, places = invert(scanned, kept)
        pages = [self._pages[page] for page in kept]
        return {
            **postings,
            **_tally_filtered(scanned, keep, archives[with_page], places),
            **_compress([page.text for page in pages]),
            **_number_hosts([captures[capture].url for capture in with_page[kept]], pages),
            **Strings.pack("title", [page.title.encode(errors="replace") for page in pages]).arrays,
            **Strings.pack("url", [capture.url.encode(errors="replace") for capture in captures]).arrays,
            "page_captures": with_page[kept].astype(np.uint32),
            "capture_pages": capture_pages,
            "capture_archives": archives,
            "capture_dates": np.array([capture.date for capture in captures], np.int64),
            "capture_digests": np.array([capture.digest for capture in captures], np.uint64),
            "capture_statuses": np.array([capture.status for capture in captures], np.uint16),
        }


def _tally_filtered(
    scanned: Scan, keep: NDArray[np.bool_], archives: NDArray[np.uint32], places: NDArray[np.int64]
) -> Arrays:
    """How often each term occurs in each archive's filtered pages, so that whole-crawl counts survive."""
    keys = np.zeros(0, np.int64)
    if not keep.all():
        lengths = np.diff(scanned.token_starts)
        keys = places[scanned.tokens[np.repeat(~keep, lengths)]] << 32
        keys |= np.repeat(archives[~keep], lengths[~keep])
    keys, counts = np.unique(keys, return_counts=True)
    return {
        "tally_terms": (keys >> 32).astype(np.uint32),
        "tally_archives": keys.astype(np.uint32),
        "tally_counts": counts.astype(np.uint32),
    }


def _compress(texts: list[bytes]) -> Arrays:
    text, compress = memoryview(b"".join(texts)), zstandard.ZstdCompressor(1, write_checksum=True).compress
    blocks = [compress(text[at : at + TEXT_BLOCK_BYTES]) for at in range(0, len(text), TEXT_BLOCK_BYTES)]
    return {**Strings.pack("block", blocks).arrays, "text_starts": starts_of(map(len, texts), np.uint32)}


def _number_hosts(urls: list[str], pages: list[PageText]) -> Arrays:
    numbers: dict[str, int] = defaultdict(lambda: len(numbers))
    return {
        "page_hosts": np.array([numbers[host_of(url)] for url in urls], np.uint32),
        "links": np.array([numbers[host] for page in pages for host in page.linked_hosts], np.uint32),
        "link_starts": starts_of((len(page.linked_hosts) for page in pages), np.uint32),
        **Strings.pack("host", [host.encode(errors="replace") for host in numbers]).arrays,
    }
