"""The first stage: which of a page's text stands for it. A page with no body has its title and snippet."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Protocol

import numpy as np

from linker.methods.checks import check_range
from linker.namesakes.pages import SNIPPET, Pages
from linker.namesakes.text import BLOCK, Text


class Extraction(Protocol):
    def extract(self, pages: Pages) -> Text:
        """`Text.of(pages.name, strings)` makes one from a string for each page."""


@dataclass(frozen=True)
class Metadata:
    """What a search engine shows: title, snippet and URL."""

    url: bool = True

    def extract(self, pages: Pages) -> Text:
        return pages.text.select((pages.fields <= SNIPPET) | (self.url & pages.in_url))


@dataclass(frozen=True)
class Body:
    """All the text of the page."""

    def extract(self, pages: Pages) -> Text:
        return pages.content


@dataclass(frozen=True)
class MainText:
    """The page without menus and footers: the stretch of blocks that is richest in running text.

    As in BodyTextExtractor, each word counts for the stretch and markup against it; here each
    block costs `block_cost` words.
    """

    block_cost: float = 6

    def __post_init__(self) -> None:
        check_range(self, "block_cost", 0, 1000)

    def extract(self, pages: Pages) -> Text:
        text = pages.content
        starts = np.flatnonzero(text.gaps == BLOCK)
        bounds = np.append(starts, len(text))
        gains = np.diff(bounds) - self.block_cost
        wanted = ~pages.has_body[text.pages]
        firsts = np.searchsorted(starts, text.page_starts)
        for first, last in pairwise(firsts):
            if last > first:
                totals = np.concatenate([[0], np.cumsum(gains[first:last])])
                end = 1 + np.argmax(totals[1:] - np.minimum.accumulate(totals[:-1]))
                wanted[bounds[first + np.argmin(totals[:end])] : bounds[first + end]] = True
        return text.select(wanted)


@dataclass(frozen=True)
class Windows:
    """The `width` words on each side of each mention of the name."""

    width: int = 50

    def __post_init__(self) -> None:
        check_range(self, "width", 1, 5000)

    def extract(self, pages: Pages) -> Text:
        return pages.content.select(pages.naming(pages.content).distances <= self.width)
