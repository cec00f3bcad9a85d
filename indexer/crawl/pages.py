"""A page's title, its text with a line for each block, and the hosts that it links to."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from indexer.crawl.markup import BLOCK_BREAK, mark_blocks
from indexer.crawl.urls import host_of

_MAX_TITLE_CHARACTERS = 1000
_LINE_FEED, _SPACE = 10, 32


class PageText(NamedTuple):
    title: str
    text: bytes  # UTF-8; the title, if there is one, is its first line
    linked_hosts: list[str]


def read_html(html: str) -> PageText:
    tree = LexborHTMLParser(
        mark_blocks(html.encode(errors="replace")), options=LexborDocumentOptions.WO_EVENTS
    )
    title, hosts = "", set()
    for node in tree.tags("title")[:1]:
        if node.parent is not None and node.parent.tag in ("head", "body"):  # an SVG has titles of its own
            title = " ".join(node.text().split())
            node.decompose()
    for node in tree.css('a[href*="//"]'):
        hosts.add(host_of(node.attrs.sget("href")))
    body = tree.body.text() if tree.body else ""
    text = _tidy(f"{title}{chr(BLOCK_BREAK)}{body}", BLOCK_BREAK)
    return PageText(title[:_MAX_TITLE_CHARACTERS], text, sorted(hosts - {""}))


def read_plain_text(text: str) -> PageText:
    return PageText("", _tidy(text, _LINE_FEED), [])


def _tidy(text: str, block_break: int) -> bytes:
    return _collapse_spaces(np.frombuffer(text.encode(errors="replace"), np.uint8), block_break).tobytes()


@njit(cache=True, nogil=True)
def _collapse_spaces(text: NDArray[np.uint8], block_break: int) -> NDArray[np.uint8]:
    """Each run of white space becomes a line feed if it holds a block break, and a space otherwise."""
    tidy = np.empty(len(text), np.uint8)
    size = pending = 0
    for byte in text:
        if byte > _SPACE:
            if pending and size:
                tidy[np.uint64(size)] = pending
                size += 1
            tidy[np.uint64(size)] = byte
            size, pending = size + 1, 0
        elif byte == block_break:
            pending = _LINE_FEED
        elif not pending:
            pending = _SPACE
    return tidy[:size]
