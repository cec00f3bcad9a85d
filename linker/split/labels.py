"""Curated name variants, as labels for pairs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from corpora.readers import read_names
from corpora.tables import read_rows
from linker.blocking import Ints
from linker.methods.base import Pairs
from linker.split.folds import surname_folds
from linker.split.pooling import Pools

GROUPS = 60  # sets of surnames; any number of folds up to six divides them evenly

# A curated list is incomplete. Two names that it says nothing about are often one person after all.
_UNLISTED_WEIGHT = 0.35


@dataclass(frozen=True)
class Variants:
    entities: Mapping[str, str]  # by name
    judged: Collection[str] | None = None  # the names that were looked at; None for all

    @classmethod
    def read(cls, variants: Any, judged: Any = None) -> Self:
        """A table with the columns name and entity, and a list of names."""
        entities = {
            row["name"]: row["entity"] for row in read_rows(variants, ["entity", "name"]) if row["entity"]
        }
        return cls(entities, None if judged is None else frozenset(read_names(judged)))

    def is_judged(self, name: str) -> bool:
        return self.judged is None or name in self.judged

    @cached_property
    def chains(self) -> list[tuple[str, str]]:
        firsts: dict[str, str] = {}
        return [(firsts.setdefault(entity, name), name) for name, entity in self.entities.items()]

    def label(self, pools: Pools, pairs: Pairs) -> tuple[NDArray[np.bool_], NDArray[np.float64]]:
        """Whether each pair is one entity, and how much that counts."""
        numbers: dict[str, int] = {}
        entity, judged = np.full(len(pools.profiles), -1), np.zeros(len(pools.profiles), np.bool_)
        for name, pool in zip(pools.names, pools.pools.tolist(), strict=True):
            judged[pool] |= self.is_judged(name)
            if name in self.entities:
                entity[pool] = numbers.setdefault(self.entities[name], len(numbers))
        ours, theirs = entity[pairs.canonical], entity[pairs.candidate]
        listed = np.maximum(ours, theirs) >= 0
        weights = np.where(listed, 1, _UNLISTED_WEIGHT) * judged[pairs.canonical] * judged[pairs.candidate]
        return listed & (ours == theirs), weights

    def groups(self, pools: Pools, seed: int = 0) -> Ints:
        """By pool. A surname has one group, with every surname that a variant joins it to."""
        return surname_folds(pools.profiles.names, self.chains, GROUPS, seed)
