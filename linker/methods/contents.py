"""The thesis's baselines, which compare what two names' records hold (§3.2.4.1, §4.2.4.1)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from indexer.engine import SearchEngine
from linker.methods.base import Pairs, Scores
from linker.methods.checks import check_range
from linker.methods.items import Unit, all_fields, items
from linker.profiles import COAUTHORS
from linker.vectors import cosines, dots, idf, jaccards, weighted


@dataclass(frozen=True)
class FieldJaccard:
    """The values or tokens of a `field` that both names have, over those that either has."""

    field: str = COAUTHORS
    unit: Unit = "auto"

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = False

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        held = items(pairs.profiles, self.field, self.unit)
        return jaccards(held, pairs.canonical, held, pairs.candidate).round(6)


@dataclass(frozen=True)
class FieldTfIdf(FieldJaccard):
    """The cosine of the two names' tf*idf vectors over a `field`."""

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        held = items(pairs.profiles, self.field, self.unit)
        vectors = weighted(held, idf(held))
        return cosines(vectors, pairs.canonical, vectors, pairs.candidate).round(6)


@dataclass(frozen=True)
class IntelliClean:
    """A match rule for each of the `fields` (default: all), combined as certainty factors.

    A rule fires when the names share at least `threshold` of their items, weighted by idf (Dice's measure).
    Its factor is `certainty` times that share. Factors a and b combine to a + b - ab.
    """

    fields: tuple[str, ...] = ()
    threshold: float = 0.05
    certainty: float = 0.9

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = False

    def __post_init__(self) -> None:
        check_range(self, "threshold", 0, 1)
        check_range(self, "certainty", 0.01, 1)

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        shares = np.stack([_share(pairs, field) for field in self.fields or all_fields(pairs.profiles)])
        doubt = np.where(shares >= self.threshold, 1 - self.certainty * shares, 1).prod(axis=0)
        return np.where(np.isnan(shares).all(axis=0), np.nan, 1 - doubt).round(6)


def _share(pairs: Pairs, field: str) -> Scores:
    held = items(pairs.profiles, field).sign()
    weights = weighted(held, idf(held))
    sizes = weights.sum(axis=1, dtype=np.float64)
    ours, theirs = sizes[pairs.canonical], sizes[pairs.candidate]
    shared = dots(weights, pairs.canonical, held, pairs.candidate)
    return (2 * shared / np.where(ours * theirs > 0, ours + theirs, np.nan)).round(6)
