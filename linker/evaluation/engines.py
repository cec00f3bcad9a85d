"""A search engine that remembers its answers, for the methods of a sweep to share."""

from collections.abc import Sequence
from typing import Any

from indexer.engine import Found, Operator, SearchEngine

_MAX_REMEMBERED_BYTES = 1 << 29


class RememberingEngine:
    """A batch of queries that was asked before, for as many results or more, is not asked again."""

    def __init__(self, engine: SearchEngine) -> None:
        self._engine, self._bytes = engine, 0
        self._answers: dict[tuple[Any, ...], Found] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return RememberingEngine, (self._engine,)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)

    def search_many(
        self, names: Sequence[str], tokens: Sequence[str], operator: Operator = "and", k: int = 10
    ) -> Found:
        key = tuple(names), tuple(tokens), operator
        found = self._answers.get(key)
        if found is None or not 0 <= k <= found.pages.shape[1]:
            found = self._engine.search_many(names, tokens, operator, k)
            self._bytes += sum(array.nbytes for array in found)
            if self._bytes > _MAX_REMEMBERED_BYTES:
                self._answers, self._bytes = {}, 0
            self._answers[key] = found
        return Found._make([found.counts.copy(), *(array[:, :k].copy() for array in found[1:])])
