"""The fourth stage: one similarity from several kinds of feature, and what biographical facts do to it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Protocol

import numpy as np

from linker.methods.checks import check_range
from linker.namesakes.bags import Bag
from linker.namesakes.facts import compare_facts
from linker.namesakes.matrices import Square
from linker.namesakes.pages import Pages
from linker.namesakes.text import Text
from linker.namesakes.weighting import Weighting


class Combination(Protocol):
    def combine(self, bags: Sequence[Bag], weighting: Weighting) -> Square: ...


class Adjustment(Protocol):
    def adjust(self, similarities: Square, text: Text, pages: Pages) -> Square: ...


@dataclass(frozen=True)
class Concatenate:
    """All the features in one vector."""

    def combine(self, bags: Sequence[Bag], weighting: Weighting) -> Square:
        return weighting.compare(Bag.joined(bags))


@dataclass(frozen=True)
class Maximum:
    """The highest of the features' similarities."""

    def combine(self, bags: Sequence[Bag], weighting: Weighting) -> Square:
        return np.asarray(np.max([weighting.compare(bag) for bag in bags], axis=0))


@dataclass(frozen=True)
class Average:
    """The mean of the features' similarities."""

    def combine(self, bags: Sequence[Bag], weighting: Weighting) -> Square:
        return np.asarray(np.mean([weighting.compare(bag) for bag in bags], axis=0))


@dataclass(frozen=True)
class Biography:
    """Each shared fact adds its option's value. Another birth year or middle name takes off `conflict`."""

    occupation: float = 0.1
    organisation: float = 0.2
    birth_year: float = 0.5
    fuller_name: float = 0.3
    conflict: float = 0.3

    def __post_init__(self) -> None:
        for option in fields(self):
            check_range(self, option.name, 0, 1)

    def adjust(self, similarities: Square, text: Text, pages: Pages) -> Square:
        for fact, (agreement, conflict) in compare_facts(text, pages.naming(text)).items():
            similarities = similarities + getattr(self, fact) * (agreement > 0)
            if fact in ("birth_year", "fuller_name"):  # a person has one, but may have many jobs
                similarities = similarities - self.conflict * conflict
        return np.clip(similarities, 0, 1)
