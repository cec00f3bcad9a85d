"""A name's pages in a snapshot."""

from string import ascii_uppercase

import numpy as np

from corpora.pages import Page
from indexer.engine import SearchEngine
from linker.names.parse import spelling
from linker.namesakes.batches import members
from linker.namesakes.pages import Pages

# In characters. Of a long page, the beginning and the stretches around its first mentions are kept.
_HEAD, _AROUND, _SNIPPET_REACH = 12_000, 600, 80
_MOST_STRETCHES = 10


def pages_naming(name: str, web: SearchEngine) -> Pages:
    """The pages that mention the name, with or without a middle initial, in the order of their URLs."""
    written = spelling(name).partition(" (")[0]
    words = written.split()
    fuller = [f"{words[0]} {letter}. {words[1]}" for letter in ascii_uppercase] if len(words) == 2 else []
    mentions = web.mentions([written, *fuller])
    pages = []
    for group in members(mentions.pages):
        number, starts = int(mentions.pages[group[0]]), np.unique(mentions.starts[group]).tolist()
        title, text = web.title(number), web.text(number)
        shown = next((start for start in starts if start >= len(title)), starts[0])
        snippet = " ".join(
            _around(text, shown, len(written), _SNIPPET_REACH, len(title) * (shown >= len(title))).split()
        )
        pages.append(
            Page(web.url(number), title, snippet, _shortened(text, starts), web.linked_hosts(number))
        )
    return Pages(name, sorted(pages, key=lambda page: page.url), web)


def _around(text: str, start: int, length: int, reach: int, earliest: int) -> str:
    """The whole words within reach of a stretch."""
    first, last = max(start - reach, earliest), start + length + reach
    if first > earliest:
        first = text.find(" ", first, start) + 1 or first
    if last < len(text) and " " in text[start + length : last]:
        last = text.rfind(" ", 0, last)
    return text[first:last]


def _shortened(text: str, starts: list[int]) -> str:
    kept, end = [text[:_HEAD]], _HEAD
    for start in starts:
        if start + _AROUND // 2 > end and len(kept) <= _MOST_STRETCHES:
            kept += ["\n" * (start - _AROUND > end) + text[max(start - _AROUND, end) : start + _AROUND]]
            end = start + _AROUND
    return "".join(kept)
