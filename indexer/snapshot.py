"""The search engine that callers see."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache, wraps
from itertools import compress, repeat
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast, get_args

import numpy as np
from numpy.typing import NDArray
from whoosh.query import Query

from indexer import analysis
from indexer.engine import Found, Mentions, Operator, Window
from indexer.errors import InputError
from indexer.search.batch import search_pairs
from indexer.search.evaluator import evaluate, wanted_phrases
from indexer.search.matching import Matcher, Ranking
from indexer.search.mentions import find_mentions, read_windows
from indexer.search.name_finder import NameFinder
from indexer.search.name_order import natural_order
from indexer.search.parser import parse_query
from indexer.search.snippets import ScannedPage, snippet
from indexer.store.arrays import check_files, map_arrays
from indexer.store.pages import PageStore
from indexer.workers import Workers

Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(repr=False)
class Hit:
    """All but its page and score is read on first use, since that costs more than the search."""

    page: int
    score: float
    _snapshot: "Snapshot" = field(compare=False)
    _query: Query = field(compare=False)

    def __repr__(self) -> str:
        return f"Hit(url={self.url!r}, title={self.title!r}, score={self.score:.3f})"

    @cached_property
    def url(self) -> str:
        return self._snapshot.url(self.page)

    @cached_property
    def title(self) -> str:
        return self._snapshot.title(self.page)

    @cached_property
    def host(self) -> str:
        return self._snapshot.host(self.page)

    @cached_property
    def snippet(self) -> str:
        return self._snapshot.snippet(self.page, [*map(" ".join, wanted_phrases(self._query))])


class Results(NamedTuple):
    count: int  # type: ignore[assignment]
    hits: list[Hit]

    @property
    def hosts(self) -> list[str]:
        return list(dict.fromkeys(hit.host for hit in self.hits))


def open_snapshot(path: str | PathLike[str], ranking: Ranking = "bm25") -> "Snapshot":
    """Open a snapshot's last commit. It goes on answering from that commit while the folder is rebuilt."""
    if ranking not in get_args(Ranking):
        raise InputError(f"there is no ranking {ranking!r}; choose from {', '.join(get_args(Ranking))}")
    return Snapshot(PageStore.of_last_commit(Path(path)), ranking)


def _naming_damage(method: Method) -> Method:
    """Opening checks no checksum, so a changed byte shows as any error. Before that is raised, check them."""

    @wraps(method)
    def guarded(snapshot: "Snapshot", *arguments: Any, **options: Any) -> Any:
        try:
            return method(snapshot, *arguments, **options)
        except InputError:
            raise
        except Exception:
            check_files(snapshot._store.folder, snapshot._store.manifest.pinned_files)
            raise

    return cast(Method, guarded)


class Snapshot:
    """Exact counts, ranked pages and mentions. It pickles as its path and commit, so workers can share it."""

    def __init__(self, store: PageStore, ranking: Ranking) -> None:
        self._store, self.ranking = store, ranking
        self._scanned = lru_cache(maxsize=1)(lambda page: ScannedPage(store.text(page)))

    def __reduce__(self) -> tuple[Any, ...]:
        return Snapshot, (self._store, self.ranking)

    def __repr__(self) -> str:
        return f"<Snapshot {self._store.folder}: {self.page_count:,} pages>"

    @cached_property
    def _matcher(self) -> Matcher:
        return Matcher(self._store, self.ranking)

    @_naming_damage
    def search(self, query: str, k: int = 10) -> Results:
        """Words are ANDed; `"phrase"`, `OR`, `NOT`, parentheses and `site:` work. Ties in rank go by URL."""
        parsed = parse_query(query)
        matches = evaluate(parsed, self._matcher)
        pages, scores = self._matcher.best(matches, min(_checked(k), len(matches.slots)))
        hits = map(Hit, pages[0].tolist(), scores[0].tolist(), repeat(self), repeat(parsed))
        return Results(len(matches.slots), list(hits))

    @_naming_damage
    def count(self, query: str) -> int:
        return len(evaluate(parse_query(query), self._matcher).slots)

    def top(self, query: str, k: int = 10) -> list[Hit]:
        return self.search(query, k).hits

    def hosts(self, query: str, k: int = 10) -> list[str]:
        """The distinct hosts of the top `k` pages, best first."""
        return self.search(query, k).hosts

    @_naming_damage
    def search_many(
        self, names: Sequence[str], tokens: Sequence[str], operator: Operator = "and", k: int = 10
    ) -> Found:
        """Run `"names[i]" OPERATOR "tokens[i]"` for each i. An empty token asks for the name alone."""
        if len(names) != len(tokens):
            raise InputError(
                f"search_many pairs them up, but got {len(names)} names and {len(tokens)} tokens"
            )
        texts, (firsts, seconds) = _number_texts(names, tokens)
        return search_pairs(self._matcher, texts, firsts, seconds, operator, _checked(k))

    @_naming_damage
    def search_grid(
        self, names: Sequence[str], tokens: Sequence[str], k: int = 10, operator: Operator = "and"
    ) -> Found:
        """`search_many` for every name with every token. Each array's shape begins (names, tokens)."""
        texts, (rows, columns) = _number_texts(names, tokens)
        firsts, seconds = np.repeat(rows, len(columns)), np.tile(columns, len(rows))
        found = search_pairs(self._matcher, texts, firsts, seconds, operator, _checked(k))
        return Found._make(array.reshape(len(rows), len(columns), *array.shape[1:]) for array in found)

    @_naming_damage
    def mentions(
        self,
        names: Sequence[str],
        *,
        known: Sequence[str] = (),
        as_written: bool = False,
        workers: Workers | None = None,
    ) -> Mentions:
        """Where pages name these names, as "Given Surname" or as "Surname, Given".

        A mention never crosses a block or a list separator. Where names overlap, the longest of `names`
        and `known` takes the span. With `as_written`, a comma in a name is not read as "Surname, Given".
        """
        _number_texts(names, known)
        if not as_written:
            names, known = [*map(natural_order, names)], [*map(natural_order, known)]
        return find_mentions(self._matcher, list(names), list(known), workers or Workers(1))

    def outside_filter(self, names: Iterable[str]) -> list[str]:
        """The distinct names whose pages a `--names` list may have left out. None, if there is no list."""
        stored = self._store.manifest.name_filter
        if stored is None:
            return []
        names = list(dict.fromkeys(names))
        asked, forms = NameFinder.of([*map(natural_order, names)])
        listed = np.isin(asked.forms, map_arrays(self._store.folder, stored)["forms"])[forms]
        return list(compress(names, ~listed))

    @_naming_damage
    def windows(self, mentions: Mentions, width: int = 120) -> list[Window]:
        """The whole words within `width` characters on each side of each mention."""
        windows = dict(read_windows(self._store, mentions, width))
        return [windows[number] for number in range(len(windows))]

    @_naming_damage
    def page_frequencies(self, words: Sequence[str]) -> NDArray[np.int64]:
        """How many pages hold each word. Words are tokens, as `indexer.analysis.tokens` gives them."""
        return self._matcher.look_up(words)[1]

    @_naming_damage
    def occurrences(self, words: Sequence[str]) -> NDArray[np.int64]:
        """How often each token occurs in the whole crawl, with the pages that a name filter left out."""
        return self._matcher.occurrences(words)

    @property
    def page_count(self) -> int:
        return len(self._store)

    @property
    def token_count(self) -> int:
        return self._store.manifest.tokens

    @property
    def page_hosts(self) -> NDArray[np.int32]:
        """Each page's place in `host_names`."""
        return self._store.page_hosts

    @cached_property
    def host_names(self) -> list[str]:
        return [host.decode() for host in self._store.hosts.tolist()]

    def reading_order(self) -> NDArray[np.int64]:
        """All page numbers, in the order in which `text` is quickest to read them."""
        return self._store.in_storage_order(np.arange(self.page_count))

    @_naming_damage
    def host(self, page: int) -> str:
        return self._store.host(page)

    @_naming_damage
    def url(self, page: int) -> str:
        return self._store.url(page)

    @_naming_damage
    def title(self, page: int) -> str:
        return self._store.title(page)

    def text(self, page: int) -> str:
        """The page's text with a line for each block. The title, if there is one, is the first."""
        return self._store.text(page).decode()

    @_naming_damage
    def snippet(self, page: int, phrases: Sequence[str]) -> str:
        """The stretch of the page that holds most of these phrases. Calls for one page in a row are quick."""
        return snippet(self._scanned(page), [*filter(None, map(analysis.tokens, phrases))])

    def date(self, page: int) -> datetime | None:
        """When the page was captured, if its archive says."""
        return self._store.date(page)

    def linked_hosts(self, page: int) -> list[str]:
        """The hosts of the page's absolute links."""
        return self._store.linked_hosts(page)


def _checked(k: int) -> int:
    if k < 0:
        raise InputError(f"k must be 0 or more, not {k}")
    return k


def _number_texts(*lists: Sequence[str]) -> tuple[list[str], list[NDArray[np.int64]]]:
    """The distinct texts, and each list as places among them."""
    if any(isinstance(texts, str) for texts in lists):
        raise InputError("names and tokens are lists of strings, not single strings")
    places: dict[str, int] = defaultdict(lambda: len(places))
    numbered = [np.fromiter(map(places.__getitem__, texts), np.int64, len(texts)) for texts in lists]
    return list(places), numbered
