"""What a search engine is to the methods that use one, and the results that it gives."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from indexer.workers import Workers

Operator = Literal["and", "or", "not"]


class Found(NamedTuple):
    """The results of many queries. The last axis of the last three arrays holds the top k, best first."""

    counts: NDArray[np.int64]
    pages: NDArray[np.int32]  # page numbers; -1 where there is none
    scores: NDArray[np.float64]  # NaN where there is none
    hosts: NDArray[np.int32]  # each page's host number; -1 where there is none


class Mentions(NamedTuple):
    """An entry for each mention, ordered by name, page and place."""

    names: NDArray[np.int64]  # places in the list of names that was asked for
    pages: NDArray[np.int64]
    starts: NDArray[np.int64]  # characters of the page's text
    ends: NDArray[np.int64]

    def take(self, which: NDArray[Any]) -> "Mentions":
        return Mentions(*(column[which] for column in self))


class Window(NamedTuple):
    before: str
    mention: str
    after: str


class SearchEngine(Protocol):
    """Pages and hosts are numbered from 0. Names and tokens are plain text, never query syntax."""

    @property
    def page_count(self) -> int: ...

    @property
    def token_count(self) -> int: ...

    @property
    def page_hosts(self) -> NDArray[np.int32]:
        """Each page's host number."""

    def search_many(
        self, names: Sequence[str], tokens: Sequence[str], operator: Operator = "and", k: int = 10
    ) -> Found: ...

    def mentions(
        self,
        names: Sequence[str],
        *,
        known: Sequence[str] = (),
        as_written: bool = False,
        workers: "Workers | None" = None,
    ) -> Mentions: ...

    def windows(self, mentions: Mentions, width: int = 120) -> list[Window]: ...

    def page_frequencies(self, words: Sequence[str]) -> NDArray[np.int64]: ...

    def occurrences(self, words: Sequence[str]) -> NDArray[np.int64]: ...

    def url(self, page: int) -> str: ...

    def title(self, page: int) -> str: ...

    def text(self, page: int) -> str: ...

    def snippet(self, page: int, phrases: Sequence[str]) -> str: ...

    def linked_hosts(self, page: int) -> list[str]: ...
