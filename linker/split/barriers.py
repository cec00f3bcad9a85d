"""Cannot-link facts: what keeps two names apart, however alike they are."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from scipy import sparse

from corpora.records import ORCID
from linker.kinds import Kind
from linker.split.identifiers import identifiers_of
from linker.split.pooling import Pools


class Barrier(NamedTuple):
    reason: str
    final: bool  # whether it leaves a reviewer nothing to decide


class Barriers:
    """Names are places in `Pools.names`."""

    def __init__(self, pools: Pools, kind: Kind, decided: Mapping[tuple[int, int], bool]) -> None:
        self._names, self._kind, self._decided = pools.names, kind, decided
        self._spellings = [pools.profiles.names[pool] for pool in pools.pools.tolist()]
        self._records = _Rows(pools.given.on_records)
        self._orcids = _Rows(
            identifiers_of(pools.given)[ORCID] if ORCID in identifiers_of(pools.profiles) else None
        )
        self.between = cache(self._between)

    def between_any(self, ones: Sequence[int], others: Sequence[int]) -> Barrier | None:
        """The firmest barrier between two entities."""
        found = (self.between(*sorted(pair)) for pair in product(ones, others))
        return max(filter(None, found), key=lambda barrier: barrier.final, default=None)

    def _between(self, one: int, other: int) -> Barrier | None:
        both = f"{self._names[one]} and {self._names[other]}"
        if self._decided.get((one, other)) is False:
            return Barrier(f"a reviewer kept {both} apart", final=True)
        ours, theirs = self._orcids[one], self._orcids[other]
        if not self._records[one].isdisjoint(self._records[other]):
            return Barrier(f"{both} are on one record", final=ours.isdisjoint(theirs))
        if ours and theirs and ours.isdisjoint(theirs):
            return Barrier(f"{both} have different ORCIDs", final=False)
        spellings = self._spellings[one], self._spellings[other]
        if not (ours and ours == theirs) and spellings[0] != spellings[1] and self._kind.clash(*spellings):
            return Barrier(f"the names {both} clash", final=False)
        return None


class _Rows(dict[int, frozenset[int]]):
    """The columns of each row of a matrix."""

    def __init__(self, matrix: sparse.csr_array | None) -> None:
        self._matrix = matrix

    def __missing__(self, row: int) -> frozenset[int]:
        matrix = self._matrix
        self[row] = frozenset(
            () if matrix is None else matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]].tolist()
        )
        return self[row]
