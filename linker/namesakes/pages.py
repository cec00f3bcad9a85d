"""The pages of one name, with what every stage wants to know of them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from tldextract import TLDExtract

from corpora.pages import Page
from indexer.crawl.urls import host_of
from indexer.engine import SearchEngine
from linker.namesakes.mentions import Naming, find_naming
from linker.namesakes.text import Text

T = TypeVar("T")

TITLE, SNIPPET, BODY, URL = range(4)
_CHUNK = 300  # pages
_SNIPPET_REACH = 15  # tokens


class Pages:
    """`web` is the crawl that the pages came from, if any. It tells which words are common there."""

    def __init__(self, name: str, pages: Iterable[Page], web: SearchEngine | None = None) -> None:
        self.name, self.pages, self.web = name, list(pages), web
        self.picked_as_alike = False  # whether they are a batch of like pages, out of more
        self._kept: dict[object, Any] = {}

    def __len__(self) -> int:
        return len(self.pages)

    def __reduce__(self) -> tuple[Any, ...]:
        return Pages, (self.name, self.pages, self.web)

    def take(self, places: Sequence[int] | NDArray[np.int64]) -> "Pages":
        """These pages, in this order. Asked for all as they stand, it keeps the work already done."""
        if np.array_equal(places, np.arange(len(self))):
            return self
        return Pages(self.name, (self.pages[place] for place in places), self.web)

    def chunks(self) -> Iterator[tuple[int, "Pages"]]:
        """A few hundred pages at a time, each lot with its first place."""
        for start in range(0, len(self), _CHUNK):
            yield start, self.take(range(start, min(start + _CHUNK, len(self))))

    def once(self, key: object, make: Callable[[], T]) -> T:
        """`make()`, kept under this key. The specs of a sweep share their early stages."""
        if key not in self._kept:
            self._kept[key] = make()
        kept: T = self._kept[key]
        return kept

    @cached_property
    def text(self) -> Text:
        """Every field of every page, in the order of `fields`."""
        columns = [
            [getattr(page, field) for page in self.pages] for field in ("title", "snippet", "text", "url")
        ]
        return Text.of(self.name, *columns)

    @cached_property
    def fields(self) -> NDArray[np.uint8]:
        """By token of `text`: TITLE, SNIPPET, BODY or URL."""
        kinds = np.tile(np.array([TITLE, SNIPPET, BODY, URL], np.uint8), len(self))
        return np.repeat(kinds, np.diff(self.text.terms.scanned.token_starts))

    @cached_property
    def in_url(self) -> NDArray[np.bool_]:
        return np.asarray(self.fields == URL)

    @cached_property
    def has_body(self) -> NDArray[np.bool_]:
        return np.array([bool(page.text) for page in self.pages], np.bool_)

    @cached_property
    def content(self) -> Text:
        """Each page's body, or its title and snippet if it has none."""
        wanted = np.where(self.has_body[self.text.pages], self.fields == BODY, self.fields <= SNIPPET)
        return self.text.select(wanted)

    @cached_property
    def hosts(self) -> list[str]:
        return [host_of(page.url) for page in self.pages]

    @cached_property
    def near(self) -> NDArray[np.bool_]:
        """By token of `text`: whether it is in the title or snippet, or as near the name as a snippet is."""
        return (self.fields <= SNIPPET) | (self.naming(self.text).distances <= _SNIPPET_REACH) & ~self.in_url

    def naming(self, text: Text) -> Naming:
        return self.once(("naming", text), lambda: find_naming(text))


@lru_cache(maxsize=1 << 16)
def domain_of(host: str) -> str:
    """The registered domain: acm.org for portal.acm.org."""
    parts = _suffixes().extract_str(host)
    return (
        f"{parts.domain}.{parts.suffix}" if parts.suffix and parts.domain else ".".join(host.split(".")[-2:])
    )


@cache
def _suffixes() -> TLDExtract:
    return TLDExtract(suffix_list_urls=(), cache_dir=None, include_psl_private_domains=True)
