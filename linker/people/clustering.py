"""Which authorships are one person's: facts first, then rounds in which each group picks its best match."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import starts_of
from linker.blocking import Ints
from linker.people.acquaintance import Acquaintance
from linker.people.candidates import candidate_pairs
from linker.people.crowding import RARE
from linker.people.evidence import Evidence, compare
from linker.people.groups import Groups
from linker.people.joining import Edges, Marks, chains, firsts, join, joined
from linker.people.matrices import renumbered
from linker.people.traits import Traits
from linker.vectors import entry_rows

_LONG_LIST = 200_000  # authorships. There rare names are not read; a short list is quick to read in full
_SURE = 0.5  # crowd × a shared coauthor's crowd. Below it no model is asked: 0.1 and 2 gave the same error
_BAR = 0.2  # log-odds that join two groups; 0 and 0.5 gave a slightly higher B-cubed error
_KEPT = 3.0  # log-odds of a join that the second reading does not question
_MARGIN = 1.5  # a round takes the joins this close to the block's best, so that strong evidence goes first
_ROUNDS = 7
_VAGUE = 0.1  # the share of doubt in coauthors' names from which a second reading is worth its time
_AUTHORSHIPS_AT_ONCE = 100_000


class Judge(Protocol):
    def __call__(
        self, reading: int, evidence: Evidence, groups: Groups, large: Ints, small: Ints
    ) -> NDArray[np.float64]:
        """The log-odds that each pair of groups is one person."""


@dataclass(frozen=True, eq=False)
class Clustering:
    """`decisions` says of pairs of names whether they are one person's."""

    traits: Traits
    judge: Judge
    decisions: Mapping[tuple[str, str], bool]

    def people(self, wanted: Ints | None = None) -> Ints:
        """A number for each authorship. With `wanted`, only the blocks of those authorships are worked out.

        Where many coauthors are ambiguous too, a second reading takes them as the people of the first.
        """
        traits, size = self.traits, len(self.traits.entities)
        edges = self._facts(wanted)
        start = people = join(size, *joined(edges), self._marks)
        readings = 1 if traits.distinctiveness[traits.entities].mean() > 1 - _VAGUE else 2
        for reading in range(readings):
            last = reading == readings - 1
            found = list(self._read(reading, start, Acquaintance(traits, people), wanted if last else None))
            people = join(size, *joined(edges + [pairs for pairs, _ in found]), self._marks)
            if not last:
                edges += [(ones[sure], others[sure]) for (ones, others), sure in found]
                start = join(size, *joined(edges), self._marks)
        return self._obeying_merges(people)

    @cached_property
    def _marks(self) -> Marks:
        return self.traits.authorships.marks(pair for pair, same in self.decisions.items() if not same)

    @cached_property
    def _disputes(self) -> Marks:
        """The marks that matter within a block, those of the names' spellings among them."""
        traits = self.traits
        return Marks.stacked([self._marks, traits.clashes()]).disputed(traits.blocks[traits.entities])

    def _facts(self, wanted: Ints | None) -> list[Edges]:
        traits, entities = self.traits, self.traits.entities
        whole = traits.crowd < RARE * min(1, len(entities) / _LONG_LIST) ** 4
        if wanted is not None:
            whole[entities[wanted]] = False
        edges = [traits.authorships.orcid_links()]
        for marks in self._disputes, traits.other_ids:
            whole[entities[marks.disputed(entities).holders]] = False
        holders, schemes, ids = traits.other_ids
        edges.append(
            chains(renumbered(schemes << 32 | ids) << 32 | traits.blocks[entities[holders]], holders)
        )
        settled, doubtful = np.flatnonzero(whole[entities]), np.flatnonzero(~whole[entities])
        coauthors = traits.coauthors(doubtful)
        holders = doubtful[entry_rows(coauthors)]
        sure = traits.crowd[entities[holders]] * traits.crowd[coauthors.indices] < _SURE
        shared = entities[holders] << 32 | coauthors.indices
        return [*edges, chains(entities[settled], settled), chains(shared[sure], holders[sure])]

    def _read(
        self, reading: int, start: Ints, acquaintance: Acquaintance, wanted: Ints | None
    ) -> Iterator[tuple[Edges, NDArray[np.bool_]]]:
        blocks = self.traits.blocks[self.traits.entities]
        unsettled = np.bincount(blocks, start != start[firsts(blocks)][blocks]) > 0
        if wanted is not None:
            unsettled &= np.bincount(blocks[wanted], minlength=len(unsettled)) > 0
        members = np.flatnonzero(unsettled[blocks])
        batches = starts_of(np.bincount(blocks[members]))[blocks[members]] // _AUTHORSHIPS_AT_ONCE
        for batch in (members[batches == number] for number in np.unique(batches)):
            groups = Groups.singletons(self.traits, batch, self._disputes)
            groups = groups.merged(renumbered(blocks[batch] << 32 | start[batch]))
            known = acquaintance.rows(batch, groups.holding, groups.blocks)
            yield from self._rounds(reading, replace(groups, matrices=groups.matrices | known))

    def _rounds(self, reading: int, groups: Groups) -> Iterator[tuple[Edges, NDArray[np.bool_]]]:
        """Each round's joins, and which of them are sure.

        A group only picks among larger ones, so a stray record cannot bridge two people.
        """
        for turn in range(_ROUNDS):
            large, small = candidate_pairs(groups)
            if not len(large):
                return
            odds = self.judge(reading, compare(self.traits, groups, large, small), groups, large, small)
            order = np.argsort(-odds, kind="stable")[: np.count_nonzero(odds > _BAR)]
            best = order[np.sort(np.unique(small[order], return_index=True)[1])]
            blocks = groups.blocks[small[best]]
            bar = np.minimum(odds[best][firsts(blocks)[blocks]] - _MARGIN, _BAR + _MARGIN * (1 - turn / 3))
            best = best[odds[best] >= bar]
            into = join(len(groups), large[best], small[best], groups.marks)
            best = best[into[large[best]] == into[small[best]]]
            yield (
                (groups.leaders[large[best]], groups.leaders[small[best]]),
                (odds[best] > _KEPT) & (turn == 0),
            )
            blocks = groups.blocks[firsts(into)]
            going_on = np.isin(blocks, groups.blocks[small[best]]) & (np.bincount(blocks)[blocks] > 1)
            if not going_on.any():
                return
            groups = groups.merged(np.where(going_on, np.cumsum(going_on) - 1, -1)[into])

    def _obeying_merges(self, people: Ints) -> Ints:
        """A reviewer who merges two names means the main bearer of each."""
        named = self.traits.authorships.named
        sides = ([people[named(name)] for name in pair] for pair, same in self.decisions.items() if same)
        mains = [[_commonest(side) for side in pair] for pair in sides if all(map(len, pair))]
        if not mains:
            return people
        ones, others = np.array(mains).T
        return join(people.max() + 1, ones, others, self._marks.on(people))[people]


def _commonest(values: Ints) -> int:
    distinct, counts = np.unique(values, return_counts=True)
    return int(distinct[counts.argmax()])
