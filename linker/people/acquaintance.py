"""Who works with whom, among the people found so far.

"Y. Wang" as a coauthor says little. The Y. Wang of three other records, Okonkwo's colleague, says more.
"""

import numpy as np

from linker.blocking import Ints
from linker.people.joining import firsts
from linker.people.matrices import Matrix, places_in_group, with_data
from linker.people.traits import Traits
from linker.profiles import one_hot
from linker.vectors import entry_rows

_CIRCLE = 20  # of a coauthor's own coauthors, the most frequent are kept
_TEAM = 30  # a record with more authors adds nothing to anyone's circle


class Acquaintance:
    def __init__(self, traits: Traits, people: Ints) -> None:
        self._traits = traits
        self._teams = traits.on_records(people, _TEAM)
        self._records = self._teams.T.tocsr()
        self._entities = traits.entities[firsts(people)]

    def rows(self, members: Ints, groups: Ints, blocks: Ints) -> dict[str, Matrix]:
        """For each group of members: their colleagues, and the colleagues' own, as people and as names.

        `blocks` has each group's block. It is left out of the circles, since every colleague knows the name.
        """
        block_of = self._traits.blocks[self._entities]

        def outside(matrix: Matrix) -> Matrix:
            return with_data(matrix, matrix.data * (block_of[matrix.indices] != blocks[entry_rows(matrix)]))

        colleagues = outside(
            one_hot(groups).T.tocsr() @ self._teams[self._traits.authorships.records[members]]
        )
        wanted = np.flatnonzero(np.bincount(colleagues.indices, minlength=len(block_of)))
        theirs = self._records[wanted] @ self._teams
        theirs.sort_indices()
        theirs = with_data(
            theirs, np.sqrt(theirs.data) * (places_in_group(entry_rows(theirs), theirs.data) < _CIRCLE)
        )
        circles = outside(colleagues.sign()[:, wanted] @ theirs)
        names = circles @ one_hot(self._entities)
        names.data *= self._traits.distinctiveness[names.indices]
        return {"colleagues": colleagues, "circles": circles, "named circles": names}
