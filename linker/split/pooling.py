"""Names as given, pooled where they differ only in case, accents, punctuation or "Surname, Given" order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from corpora.records import Record
from indexer.store.arrays import starts_of
from linker.blocking import Ints, numbered, pack
from linker.kinds import Kind
from linker.profiles import Profiles


@dataclass(frozen=True, eq=False)
class Pools:
    """Pools are numbered in the order of their keys, so that nothing depends on the order of the records."""

    profiles: Profiles  # a name for each pool: its best spelling
    given: Profiles  # the names as given, by pool and then best first
    pools: NDArray[np.int64]  # each of those names' pool

    @property
    def names(self) -> list[str]:
        return self.given.names

    @cached_property
    def leaders(self) -> NDArray[np.int64]:
        """By pool: the place in `names` of its best one."""
        return np.searchsorted(self.pools, np.arange(len(self.profiles)))

    def numbered(self, answers: Mapping[tuple[str, str], bool], kind: Kind) -> dict[tuple[int, int], bool]:
        """Answers about two names, by their places in order. A name may since have been written another way."""
        if not answers:
            return {}
        places, keys = {name: place for place, name in enumerate(self.names)}, self.profiles.names

        def find(name: str) -> int | None:
            if name in places:
                return places[name]
            key = kind.key(kind.spelling(name))
            pool = bisect_left(keys, key, key=kind.key)
            return int(self.leaders[pool]) if pool < len(keys) and kind.key(keys[pool]) == key else None

        found = ((find(one), find(other), same) for (one, other), same in answers.items())
        return {
            (min(a, b), max(a, b)): same for a, b, same in found if a is not None and b is not None and a != b
        }

    def pairs_of(self, names: Iterable[tuple[int, int]]) -> Ints:
        """The pairs of pools that these pairs of names are in, packed."""
        return pack(*self.pools[np.array([*names], np.int64).reshape(-1, 2).T])


def pool_names(records: Sequence[Record], kind: Kind) -> Pools:
    found = Profiles(records)
    uses = np.bincount(found.authorship_names).tolist()
    spellings = [*map(kind.spelling, found.names)]
    keys = [*map(kind.key, spellings)]
    order = sorted(range(len(keys)), key=keys.__getitem__)
    pools = numbered(map(keys.__getitem__, order))
    starts = starts_of(np.bincount(pools))
    for pool in np.flatnonzero(np.diff(starts) > 1).tolist():
        span = slice(*starts[pool : pool + 2])
        order[span] = _best_first(order[span], found.names, spellings, uses)
    given = found.renamed([found.names[name] for name in order], np.argsort(np.array(order, np.int64)))
    return Pools(
        given.renamed([spellings[order[start]] for start in starts[:-1].tolist()], pools), given, pools
    )


def _best_first(members: list[int], names: list[str], spellings: list[str], uses: list[int]) -> list[int]:
    """Mixed case beats capitals, use beats accents, and a sound string beats mojibake."""
    spelled: Counter[str] = Counter()
    for member in members:
        spelled[spellings[member]] += uses[member]

    def rank(member: int) -> tuple[bool | int | str, ...]:
        name, spelling = names[member], spellings[member]
        one_case, repaired = spelling.isupper() or spelling.islower(), not set(spelling) <= {*name, *" ()"}
        return (
            one_case,
            -spelled[spelling],
            spelling.isascii(),
            spelling.swapcase(),
            repaired,
            -uses[member],
            name,
        )

    return sorted(members, key=rank)
