"""What the names of two rows say, by the first pass of the model of `link`. Rivals are weighed later."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from indexer.engine import SearchEngine
from indexer.workers import Progress, Workers
from linker.blocking import Ints, distinct, pack, unpack
from linker.methods.base import Pairs
from linker.profiles import Profiles
from linker.split.evidence import CRAWL, SPELLING, gather, part_of
from linker.split.model import PRIOR, Floats, Model, Scored
from linker.split.set_weights import set_weights

# A likeness means more across two lists than within one, where most names have no twin. In log-odds, chosen
# on the registry's aliases and on the ACL Anthology's name variants.
_ACROSS = {"organisation": 0.4, "person": 1.5}
# The model never sees equal names, which `link` pools. They get a bonus, and a floor if spelled out.
_EQUAL, _EQUAL_AT_LEAST = 3.0, 4.0
_PAIRS_AT_ONCE = 160_000


@dataclass(frozen=True, eq=False)
class NameScorer:
    profiles: Profiles
    model: Model
    web: SearchEngine | None
    workers: Workers

    def log_odds(self, ones: Ints, others: Ints, progress: Progress) -> Floats:
        """For pairs of name numbers, which may repeat."""
        packed = pack(ones, others)
        wanted, scores = distinct(packed), [np.zeros(0)]
        for scored in self._batches(wanted):
            progress("Comparing names", sum(map(len, scores)), len(wanted))
            if self.model.corrections:
                score = np.sum([*self.model.explain(scored, np.arange(len(scored.pairs))).values()], axis=0)
            else:
                score = self.model.first.log_odds(scored.evidence)
                score += sum(set_weights(scored.evidence, score).values())
            score += _ACROSS[self.model.kind.name]
            scores.append(score + self._equal_bonus(scored.pairs, score))
        return np.concatenate(scores)[np.searchsorted(wanted, packed)]

    def explain(self, ones: Ints, others: Ints) -> tuple[dict[str, Floats], dict[str, Floats]]:
        """The parts that add up to `log_odds`, and the columns of evidence besides the spelling's."""
        parts, columns = [], []
        for scored in self._batches(pack(ones, others)):
            own = self.model.explain(scored, np.arange(len(scored.pairs)))
            own[PRIOR] += _ACROSS[self.model.kind.name]
            own[SPELLING] += self._equal_bonus(scored.pairs, np.sum([*own.values()], axis=0))
            parts.append(own)
            columns.append(
                {name: column for name, column in scored.evidence.items() if part_of(name) != SPELLING}
            )
        return _joined(parts), _joined(columns)

    def _batches(self, packed: Ints) -> Iterator[Scored]:
        """The evidence, marked for the first pass alone."""
        read_pages = CRAWL in map(part_of, self.model.first.features)
        for start in range(0, len(packed), _PAIRS_AT_ONCE):
            pairs = Pairs(self.profiles, *unpack(packed[start : start + _PAIRS_AT_ONCE]))
            evidence = gather(pairs, self.model.kind, self.web, self.workers, read_pages)
            yield Scored(pairs, evidence, np.zeros(len(pairs)), np.zeros(len(pairs)))

    def _equal_bonus(self, pairs: Pairs, score: Floats) -> Floats:
        equal, bonus = np.flatnonzero(pairs.canonical == pairs.candidate), np.zeros(len(pairs))
        full = np.array(
            [self.model.kind.fullness(self.profiles.names[name]) > 0 for name in pairs.canonical[equal]]
        )
        bonus[equal] = np.where(full, np.maximum(_EQUAL, _EQUAL_AT_LEAST - score[equal]), _EQUAL)
        return bonus


def _joined(tables: list[dict[str, Floats]]) -> dict[str, Floats]:
    names = dict.fromkeys(
        name for table in tables for name in table if all(name in other for other in tables)
    )
    return {name: np.concatenate([table[name] for table in tables]) for name in names}
