"""The pair model: a first pass over each pair alone, and a second that knows the first's results."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.workers import Workers
from linker.kinds import Kind
from linker.learning.trees import Trees, load_model, save_model
from linker.methods.base import Pairs
from linker.split.context import PLAUSIBLE, context_evidence
from linker.split.evidence import CRAWL, PARTS, gather, part_of, rows_of
from linker.split.record_evidence import Columns
from linker.split.set_weights import set_weights

Floats = NDArray[np.float64]

PRIOR = "Prior"


@dataclass(frozen=True, eq=False)
class Scored:
    pairs: Pairs
    evidence: Columns
    first: Floats  # the first pass's probability, which takes no other pair into account
    log_odds: Floats

    @property
    def probability(self) -> Floats:
        probability: Floats = expit(self.log_odds)
        return probability


@dataclass(frozen=True, eq=False)
class Model:
    kind: Kind
    first: Trees
    second: Trees
    # What a reviewer's decisions taught: log-odds to add for `PRIOR`, and how much more each part counts.
    corrections: Mapping[str, float] = field(default_factory=dict)
    notes: Mapping[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, kind: Kind, path: str | PathLike[str] | None = None) -> Self:
        """A file that `save` wrote, or the shipped model."""
        trees, notes = load_model(path or kind.model, f"{kind.name} names")
        try:
            corrections = {part: float(value) for part, value in notes.pop("corrections").items()}
            return cls(kind, trees["first"], trees["second"], corrections, notes)
        except (KeyError, AttributeError, TypeError, ValueError):
            raise InputError(f"{path} is damaged; train it again") from None

    def save(self, path: Path) -> None:
        trees = {"first": self.first, "second": self.second}
        save_model(path, f"{self.kind.name} names", trees, **self.notes, corrections=self.corrections)

    def score(self, pairs: Pairs, web: SearchEngine | None = None, workers: Workers | None = None) -> Scored:
        read_pages = CRAWL in map(part_of, self.first.features)
        return self.weigh(pairs, gather(pairs, self.kind, web, workers or Workers(1), read_pages))

    def weigh(self, pairs: Pairs, evidence: Columns) -> Scored:
        """Score pairs whose evidence `gather` has given."""
        log_odds = self.first.log_odds(evidence)
        first = expit(log_odds)
        evidence = with_context(pairs, evidence, first, self.kind)
        log_odds[first >= PLAUSIBLE] = self.second.log_odds(rows_of(evidence, first >= PLAUSIBLE))
        log_odds += sum(set_weights(evidence, log_odds).values())
        scored = Scored(pairs, evidence, first, log_odds)
        if self.corrections:
            log_odds[:] = sum(self.explain(scored, np.arange(len(pairs))).values())
        return scored

    def explain(self, scored: Scored, which: NDArray[np.integer]) -> dict[str, Floats]:
        """For the pairs at these places, the log-odds of `PRIOR` and of each part. They add up to the score."""
        evidence, plausible = rows_of(scored.evidence, which), scored.first[which] >= PLAUSIBLE
        parts = {part: np.zeros(len(which)) for part in (PRIOR, *PARTS)}
        for trees, rows in (self.first, ~plausible), (self.second, plausible):
            prior, columns = trees.explain(rows_of(evidence, rows))
            parts[PRIOR][rows] = prior
            for column, weights in columns.items():
                # The trees also weigh a column's absence, which is no evidence about the pair itself.
                parts[part_of(column) if column in evidence else PRIOR][rows] += weights
        for part, weights in set_weights(evidence, np.sum([*parts.values()], axis=0)).items():
            parts[part] += weights
        for part, weights in parts.items():
            weights += self.corrections.get(part, 0) * (1 if part == PRIOR else weights)
        return parts


def with_context(pairs: Pairs, evidence: Columns, first: Floats, kind: Kind) -> Columns:
    """The evidence, and the second pass's columns for the pairs that are still plausible."""
    plausible = first >= PLAUSIBLE
    added = {}
    for name, column in context_evidence(pairs.take(plausible), first[plausible], kind).items():
        added[name] = np.full(len(pairs), np.nan, np.float32)
        added[name][plausible] = column
    return evidence | added
