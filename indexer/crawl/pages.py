"""A page's title, its text with a line for each block, and the hosts that it links to."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from indexer.compiled import kernel
from indexer.crawl.markup import BLOCK_BREAK, mark_blocks
from indexer.crawl.records import PageText
from indexer.crawl.urls import host_of

_MAX_TITLE_CHARACTERS = 1000
_LINE_FEED, _SPACE, _NO_BREAK = 10, 32, -1

_linked_host = lru_cache(maxsize=4096)(host_of)  # the pages of a site repeat their links


def read_html(html: str) -> PageText:
    tree = LexborHTMLParser(
        mark_blocks(html.encode(errors="replace")), options=LexborDocumentOptions.WO_EVENTS
    )
    title = b""
    for node in tree.tags("title")[:1]:
        if node.parent is not None and node.parent.tag in ("head", "body"):  # an SVG has titles of its own
            title = _tidy(" ".join(node.text().split()), _NO_BREAK)
            node.decompose()
    hosts = {_linked_host(node.attributes.get("href") or "") for node in tree.tags("a")}
    body = _tidy(tree.body.text_lexbor(), BLOCK_BREAK) if tree.body else b""
    text = b"\n".join([title, body]) if title and body else title or body
    return PageText(title.decode()[:_MAX_TITLE_CHARACTERS], text, sorted(hosts - {""}))


def read_plain_text(text: str) -> PageText:
    return PageText("", _tidy(text, _LINE_FEED), [])


def _tidy(text: str, block_break: int) -> bytes:
    loose = np.frombuffer(text.encode(errors="replace"), np.uint8)
    tidy = np.empty(len(loose), np.uint8)
    return tidy[: _collapse_spaces(loose, block_break, tidy)].tobytes()


@kernel
def _collapse_spaces(text: NDArray[np.uint8], block_break: int, tidy: NDArray[np.uint8]) -> int:
    """Each run of white space becomes a line feed if it holds a block break, and a space otherwise."""
    size, in_gap = 0, True
    for at in range(len(text)):
        byte = text[np.uint64(at)]
        blank = byte <= _SPACE
        tidy[np.uint64(size)] = _SPACE if blank else byte
        size += 1 - (blank & in_gap)  # no branch, since where a word ends cannot be predicted
        in_gap = blank
        if byte == block_break and size:
            tidy[size - 1] = _LINE_FEED
    return size - 1 if in_gap and size else size
