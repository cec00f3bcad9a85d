"""What adaptive querying cost, counted at the search engine."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from indexer.engine import Found, Mentions, Operator, SearchEngine
from linker.adaptive.cases import Blocks, Cases
from linker.adaptive.escalation import Escalation
from linker.adaptive.ranking import Ranking
from linker.methods.base import Method, Pairs, Scores


class Meter:
    """A search engine that counts the queries put to it, and the distinct pages whose text is read."""

    def __init__(self, engine: SearchEngine | None) -> None:
        self._engine: Any = engine
        self.queries = 0
        self.pages: set[int] = set()

    @property
    def web(self) -> Any:
        """Itself, or None if it has no engine."""
        return None if self._engine is None else self

    def __reduce__(self) -> tuple[Any, ...]:
        return Meter, (self._engine,)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._engine, name)

    def search_many(
        self, names: Sequence[str], tokens: Sequence[str], operator: Operator = "and", k: int = 10
    ) -> Found:
        self.queries += len(names)
        return self._engine.search_many(names, tokens, operator, k)

    def mentions(self, names: Sequence[str], **options: Any) -> Mentions:
        mentions = self._engine.mentions(names, **options)
        self.queries += len(names)
        self.pages.update(mentions.pages.tolist())
        return mentions

    def text(self, page: int) -> str:
        self.pages.add(page)
        return self._engine.text(page)

    def snippet(self, page: int, phrases: Sequence[str]) -> str:
        self.pages.add(page)
        return self._engine.snippet(page, phrases)


@dataclass(frozen=True)
class Account:
    cases: int
    escalated: int
    queries: int
    pages: int
    seconds: float
    strong_seconds: float

    @property
    def share(self) -> float:
        return self.escalated / max(self.cases, 1)

    @property
    def seconds_saved(self) -> float | None:
        """Against the strong method on every case, at the pace that it had on the escalated ones.

        That pace includes work done once for all cases, so this is an upper estimate.
        """
        return self.strong_seconds / self.share - self.seconds if self.escalated else None

    def __str__(self) -> str:
        saved = self.seconds_saved
        saving = "no time saved" if saved is None or saved < 0.05 else f"up to {saved:.1f} s saved"
        return (
            f"Escalated {self.escalated:,} of {self.cases:,} ({self.share:.0%}). Queries: {self.queries:,}. "
            f"Pages read: {self.pages:,}. Time: {self.seconds:.1f} s, "
            + (
                f"{saving} against the strong method alone."
                if self.escalated
                else "and the strong method never ran."
            )
        )


def rank_with_account(method: Any, cases: Cases, web: SearchEngine | None) -> tuple[Ranking, Account | None]:
    """A method that is not adaptive has no account."""
    if not isinstance(method, Escalation):
        return cases.rank(method, web), None
    meter, started = Meter(web), time.perf_counter()
    ranking, escalated, strong_seconds = method.run(cases, meter.web)
    costs = meter.queries, len(meter.pages), time.perf_counter() - started, strong_seconds
    return ranking, Account(len(escalated), int(escalated.sum()), *costs)


def score_with_account(
    method: Method, pairs: Pairs, web: SearchEngine | None
) -> tuple[Scores, Account | None]:
    if not isinstance(method, Escalation):
        return method.score(pairs, web), None
    blocks = Blocks.of(pairs)
    ranking, account = rank_with_account(method, blocks, web)
    return blocks.scores(ranking), account
