"""Every mention of some names in a snapshot, and the text around each."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from indexer.analysis import tokens
from indexer.engine import Mentions, Window
from indexer.scanner import scan
from indexer.search.kernels import Ints
from indexer.search.matching import Matcher
from indexer.search.name_finder import NameFinder
from indexer.store.arrays import ranges
from indexer.store.pages import PageStore
from indexer.workers import Workers

_TOKENS_AT_ONCE = 2_000_000
_TOKENS_WORTH_A_WORKER = 40_000_000  # about two seconds of scanning
_CHECKS_PER_PAGE = 200  # testing a page for a word costs under a two-hundredth of scanning it


def find_mentions(matcher: Matcher, names: Sequence[str], known: Sequence[str], workers: Workers) -> Mentions:
    finder, forms = NameFinder.of([*names, *known])
    store = matcher.store
    pages = _pages_to_scan(matcher, names)
    shares = np.cumsum(store.lengths[pages], dtype=np.int64) // _TOKENS_WORTH_A_WORKER
    tasks = ((store, finder, share) for share in np.split(pages, np.flatnonzero(np.diff(shares)) + 1))
    found = np.concatenate(list(workers.map(_scan_pages, tasks)))
    found = found[np.lexsort((found[:, 2], found[:, 1], found[:, 0]))]
    firsts = np.searchsorted(found[:, 0], forms[: len(names)])
    counts = np.searchsorted(found[:, 0], forms[: len(names)], "right") - firsts
    _, pages, starts, ends = found[ranges(firsts, counts)].T.copy()
    return Mentions(np.repeat(np.arange(len(names)), counts), pages, starts, ends)


def _pages_to_scan(matcher: Matcher, names: Sequence[str]) -> Ints:
    """In storage order, the pages with some name's rarest word and, if that is quick to tell, its others."""
    words = [tokens(name) for name in names]
    phrases = matcher.phrases(words + [name[:1] for name in words] + [name[-1:] for name in words])
    rows = np.arange(len(names))
    if phrases.bounds[rows].sum() < min(_CHECKS_PER_PAGE * len(matcher.store), _TOKENS_AT_ONCE):
        matches = matcher.candidates(phrases, rows)
        for end in 1, 2:
            matches = matcher.narrow(matches, rows, phrases, rows + end * len(names))
        return matcher.page_numbers(np.unique(matches.slots)).astype(np.int64)
    wanted = np.zeros(len(matcher.store), np.bool_)
    rows = np.unique(phrases.rarest[rows], return_index=True)[1]
    for chunk in np.array_split(rows, 1 + phrases.bounds[rows].sum() // _TOKENS_AT_ONCE):
        wanted[matcher.page_numbers(matcher.candidates(phrases, chunk).slots)] = True
    pages = np.flatnonzero(wanted)
    return pages[matcher.store.in_storage_order(pages)]


def _scan_pages(store: PageStore, finder: NameFinder, pages: Ints) -> NDArray[np.int64]:
    batches = np.cumsum(store.lengths[pages], dtype=np.int64) // _TOKENS_AT_ONCE
    found = []
    for batch in np.split(pages, np.flatnonzero(np.diff(batches)) + 1):
        found.append(finder.find(scan([store.text(page) for page in batch.tolist()], spans=True)))
        found[-1][:, 1] = batch[found[-1][:, 1]]
    return np.concatenate(found)


def read_windows(store: PageStore, mentions: Mentions, width: int) -> Iterator[tuple[int, Window]]:
    """Each mention's number and window, in the order that reads each page once."""
    current, text = -1, ""
    order = store.in_storage_order(mentions.pages)
    columns = (column[order].tolist() for column in (mentions.pages, mentions.starts, mentions.ends))
    for number, page, start, end in zip(order.tolist(), *columns, strict=True):
        if page != current:
            current, text = page, store.text(page).decode()
        before, after = text[max(0, start - width - 1) : start], text[end : end + width + 1]
        if start > width:  # half a word would be a token that the page never had
            before = before[_first_gap(before) + 1 :]
        if len(after) > width:
            after = after[: len(after) - 1 - _first_gap(after[::-1])]
        yield number, Window(before, text[start:end], after)


def _first_gap(text: str) -> int:
    return max(0, text[:30].replace("\n", " ").find(" "))
