"""The `--names` filter: keep the pages that mention a name, and only the word counts of the others."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from indexer.analysis import tokens
from indexer.batching import batches
from indexer.crawl.records import Capture
from indexer.errors import InputError
from indexer.scanner import scan
from indexer.search.name_finder import MAX_NAME_TOKENS, NameFinder
from indexer.search.name_order import natural_order
from indexer.store.arrays import StoredFile, write_arrays
from indexer.store.segment import FILTERED_OUT
from indexer.store.writer import Tally

_BATCH_BYTES = 8 << 20
_CAPTURE_BYTES = 400  # of memory, beside its text


def write_filter(folder: Path, names: Iterable[str]) -> StoredFile:
    names = list(dict.fromkeys(names))
    for name in names:
        if len(name) > MAX_NAME_TOKENS and len(tokens(name)) > MAX_NAME_TOKENS:
            raise InputError(
                f"the name {name[:40]!r}… has over {MAX_NAME_TOKENS} words; list one name a line"
            )
    finder, _ = NameFinder.of([natural_order(name) for name in names], shorter_forms=True)
    if len(finder.forms) == 1:
        raise InputError("the list of names is empty, so no page would be kept")
    return write_arrays(folder, "names", finder._asdict())


def sift(captures: Iterable[Capture], archive: int, finder: NameFinder) -> Iterator[Capture | Tally]:
    """Every capture, without its page if that mentions no name, and tallies of the pages taken away."""
    for batch in batches(captures, _weigh, _BATCH_BYTES):
        yield from (capture for capture in batch if not capture.page)
        yield from _sift_pages([capture for capture in batch if capture.page], archive, finder)


def _weigh(capture: Capture) -> int:
    page = capture.page
    return (
        _CAPTURE_BYTES + len(capture.url) + (len(page.text) + sum(map(len, page.linked_hosts)) if page else 0)
    )


def _sift_pages(batch: list[Capture], archive: int, finder: NameFinder) -> Iterator[Capture | Tally]:
    scanned = scan([capture.page.text for capture in batch if capture.page], spans=True)
    keep = finder.mentioned_in(scanned)
    for capture, kept in zip(batch, keep.tolist(), strict=True):
        yield capture if kept else capture._replace(page=None, skipped=FILTERED_OUT)
    if not keep.all():
        lost = scanned.tokens[np.repeat(~keep, np.diff(scanned.token_starts))]
        counts = np.bincount(lost, minlength=len(scanned.term_hashes))
        words = scanned.term_bytes[np.repeat(counts > 0, np.diff(scanned.term_starts))]
        yield Tally(archive, words.tobytes(), counts[counts > 0])
