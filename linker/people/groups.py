"""Groups of authorships, each on its way to being a person, with the sum of what their records say."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints
from linker.people.joining import Marks, firsts
from linker.people.matrices import Matrix, places_in_group
from linker.people.traits import Traits
from linker.profiles import one_hot
from linker.vectors import entry_rows


@dataclass(frozen=True, eq=False)
class Groups:
    members: Ints  # authorships
    holding: Ints  # by member: its group, or -1 once that is dropped
    blocks: Ints  # this and the rest are by group
    span: NDArray[np.float64]  # the earliest year and the latest
    sums: NDArray[np.float64]  # of the year and of each of `HABITS`
    counts: NDArray[np.float64]  # how many values each sum has
    matrices: dict[str, Matrix]
    marks: Marks

    @classmethod
    def singletons(cls, traits: Traits, members: Ints, marks: Marks) -> Self:
        places = np.full(len(traits.entities), -1)
        places[members] = np.arange(len(members))
        years = traits.authorships.profiles.years[traits.authorships.records[members]]
        values = np.column_stack([years, traits.habits(members)])
        return cls(
            members,
            np.arange(len(members)),
            traits.blocks[traits.entities[members]],
            np.column_stack([years, years]),
            np.nan_to_num(values),
            1.0 - np.isnan(values),
            traits.rows(members),
            marks.on(places),
        )

    def __len__(self) -> int:
        return len(self.blocks)

    def merged(self, into: Ints) -> Self:
        """Group i becomes part of group `into[i]`, or is dropped if that is -1."""
        kept, summing = np.flatnonzero(into >= 0), one_hot(into).T.tocsr()
        span = np.full((summing.shape[0], 2), np.nan)
        np.fmin.at(span[:, 0], into[kept], self.span[kept, 0])
        np.fmax.at(span[:, 1], into[kept], self.span[kept, 1])
        return replace(
            self,
            holding=np.append(into, -1)[self.holding],
            blocks=self.blocks[kept[firsts(into[kept])]],
            span=span,
            sums=summing @ self.sums,
            counts=summing @ self.counts,
            matrices={name: summing @ matrix for name, matrix in self.matrices.items()},
            marks=self.marks.on(into),
        )

    @cached_property
    def sizes(self) -> Ints:
        return np.bincount(self.holding[self.holding >= 0], minlength=len(self))

    @cached_property
    def leaders(self) -> Ints:
        """Each group's first authorship."""
        held = self.holding >= 0
        return self.members[held][firsts(self.holding[held])]

    @cached_property
    def entities(self) -> Ints:
        """The entity that has most of each group's authorships."""
        matrix = self.matrices["entities"]
        matrix.sort_indices()
        return matrix.indices[places_in_group(entry_rows(matrix), matrix.data) == 0].astype(np.int64)
