"""Names as given, pooled where they differ only in case, accents, punctuation or "Surname, Given" order."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from corpora.records import Record
from linker.blocking import Ints, pack
from linker.kinds import Kind
from linker.profiles import Profiles


@dataclass(frozen=True, eq=False)
class Pools:
    """Pools are numbered in the order of their keys, so that nothing depends on the order of the records."""

    profiles: Profiles  # a name for each pool: its best spelling
    names: list[str]  # as given, by pool and then best first
    pools: NDArray[np.int64]  # each of those names' pool

    @cached_property
    def leaders(self) -> NDArray[np.int64]:
        """By pool: the place in `names` of its best one."""
        return np.searchsorted(self.pools, np.arange(len(self.profiles)))

    @cached_property
    def given(self) -> Profiles:
        """Profiles of the names as given, numbered as in `names`."""
        return Profiles(self.profiles.records, self.names)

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
    uses = Counter([authorship.name for record in records for authorship in record.authorships])
    spellings = {name: kind.spelling(name) for name in uses}
    by_key = defaultdict(list)
    for name, spelling in spellings.items():
        by_key[kind.key(spelling)].append(name)
    members = [by_key[key] for key in sorted(by_key)]
    for names in members:
        if len(names) > 1:
            _put_best_first(names, spellings, uses)
    pooled = {name: spellings[names[0]] for names in members for name in names}
    profiles = Profiles(records, [names[0] for names in members], pooled.__getitem__)
    return Pools(profiles, list(pooled), np.repeat(np.arange(len(members)), list(map(len, members))))


def _put_best_first(names: list[str], spellings: dict[str, str], uses: Counter[str]) -> None:
    """Mixed case beats capitals, use beats accents, and a sound string beats mojibake."""
    spelled: Counter[str] = Counter()
    for name in names:
        spelled[spellings[name]] += uses[name]

    def rank(name: str) -> tuple[object, ...]:
        spelling = spellings[name]
        one_case = spelling.isupper() or spelling.islower()
        repaired = not set(spelling) <= {*name, *" ()"}
        return (
            one_case,
            -spelled[spelling],
            spelling.isascii(),
            spelling.swapcase(),
            repaired,
            -uses[name],
            name,
        )

    names.sort(key=rank)
