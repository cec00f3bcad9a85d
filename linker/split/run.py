"""Everything that one run of `link` worked out, for its tables and its report."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.blocking import Ints
from linker.people.find import People
from linker.review.decisions import Decisions
from linker.split.model import Model, Scored
from linker.split.pooling import Pools
from linker.split.queue import Queue
from linker.split.resolve import Resolution


@dataclass(frozen=True, eq=False)
class Run:
    pools: Pools
    model: Model
    scored: Scored
    resolution: Resolution
    queue: Queue
    people: People
    decisions: Decisions
    web: SearchEngine | None

    @cached_property
    def canonical(self) -> Ints:
        """By name, its entity's canonical name: a pinned one, or else the fullest, and among those the most used."""
        pools, entities, kind = self.pools, self.resolution.entities, self.model.kind
        names = np.flatnonzero(np.bincount(entities)[entities] > 1)
        spellings = [pools.profiles.names[pool] for pool in pools.pools[names]]
        pins = {name: turn for turn, (name, _) in enumerate(self.decisions.pins, 1)}
        ranks = (
            -names,
            [len(spelling) for spelling in spellings],
            pools.profiles.record_counts[pools.pools[names]],
            [kind.fullness(spelling) for spelling in spellings],
            [pins.get(pools.names[name], 0) for name in names],
        )
        best = np.arange(len(entities))
        for name in names[np.lexsort([np.asarray(rank) for rank in ranks])].tolist():
            best[entities[name]] = name
        canonical: Ints = best[entities]
        return canonical

    @cached_property
    def entity_numbers(self) -> Ints:
        """By name, from 1, in the order of the canonical names."""
        return np.unique(self.canonical, return_inverse=True)[1] + 1

    @cached_property
    def parts(self) -> dict[str, NDArray[np.float64]]:
        """By link, the log-odds of the prior and of each part that had a say; NaN for two spellings of one pool."""
        explained = self.model.explain(self.scored, np.arange(len(self.scored.pairs)))
        return {
            part: np.append(weights, np.nan)[self.resolution.scored]
            for part, weights in explained.items()
            if weights.any()
        }

    def column(self, name: str) -> NDArray[np.float64]:
        """A column of the evidence, by link."""
        values = self.scored.evidence[name]
        column: NDArray[np.float64] = np.append(values, np.nan).astype(np.float64)[self.resolution.scored]
        return column
