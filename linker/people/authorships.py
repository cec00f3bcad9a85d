"""Every authorship of a run, as arrays, in an order that does not depend on the order of the records."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_intdigest

from corpora.records import ORCID
from linker.blocking import Ints, numbered
from linker.kinds import Kind
from linker.people.joining import Edges, Marks, chains
from linker.profiles import Profiles

Hashes = NDArray[np.uint64]


def hashed(texts: Iterable[str]) -> Hashes:
    return np.fromiter([xxh3_64_intdigest(text.encode("utf-8", "replace")) for text in texts], np.uint64)


def mixed(hashes: Hashes) -> Hashes:
    """The finaliser of SplitMix64, so that sums of hashes can be hashed again."""
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB):
        hashes = (hashes ^ hashes >> np.uint64(shift)) * np.uint64(factor)
    return hashes ^ hashes >> np.uint64(31)


class Authorships:
    """Authorships are numbered by year, and then by a fingerprint of their record and name."""

    def __init__(self, profiles: Profiles, kind: Kind) -> None:
        self.profiles, self.kind = profiles, kind
        records, starts = profiles.records, profiles.authorship_starts
        on = np.repeat(np.arange(len(records)), np.diff(starts))
        self.keys = [kind.key(name) for name in profiles.names]
        names = hashed(self.keys)[profiles.authorship_names]
        contents = hashed(f"{record.fields.get('title', '')} {record.year}" for record in records)
        np.add.at(contents, on, mixed(names))
        prints = mixed(mixed(contents)[on] + names)
        ids = hashed(record.id for record in records)
        self.places = np.lexsort((ids[on], prints, profiles.years[on]))  # where `profiles` has each
        self.fingerprints = prints[self.places]
        self.records = on[self.places]
        self.names = profiles.authorship_names[self.places]
        self._given = list(chain.from_iterable(record.authorships for record in records))
        written = list(map(attrgetter("name"), self._given))
        self.spellings = list(dict.fromkeys(written))  # the names as given
        self.written = numbered(written)[self.places]  # places in `spellings`

    def __len__(self) -> int:
        return len(self.places)

    def as_given(self, values: Ints) -> Ints:
        """A value for each authorship, put back in the order of the records."""
        ordered = np.empty_like(values)
        ordered[self.places] = values
        return ordered

    def name(self, authorship: int) -> str:
        return self._given[self.places[authorship]].name

    def carried(self, field: str) -> tuple[Ints, list[Any]]:
        """Every one of the "identifiers" or "affiliations": its authorship, and itself."""
        held = list(map(attrgetter(field), self._given))
        if not any(held):
            return np.zeros(0, np.int64), []
        held = [held[place] for place in self.places.tolist()]
        return np.repeat(np.arange(len(held)), list(map(len, held))), list(chain.from_iterable(held))

    def record_id(self, authorship: int) -> str:
        return self.profiles.records[self.records[authorship]].id

    @cached_property
    def identifiers(self) -> dict[str, tuple[Ints, list[str]]]:
        """By scheme: the authorships that have such an id, and each one's id."""
        found: dict[str, dict[int, str]] = defaultdict(dict)
        holders, identifiers = self.carried("identifiers")
        for number, (scheme, value) in zip(holders.tolist(), identifiers, strict=True):
            found[scheme].setdefault(number, value)
        return {scheme: (np.array(list(ids)), list(ids.values())) for scheme, ids in sorted(found.items())}

    @cached_property
    def orcids(self) -> Ints:
        """A number for each authorship's ORCID; -1 where it has none."""
        holders, values = self.identifiers.get(ORCID, (np.zeros(0, np.int64), []))
        orcids = np.full(len(self), -1)
        orcids[holders] = numbered(values)
        return orcids

    def orcid_links(self) -> Edges:
        identified = np.flatnonzero(self.orcids >= 0)
        return chains(self.orcids[identified], identified)

    @cached_property
    def _by_key(self) -> dict[str, list[int]]:
        keys = defaultdict(list)
        for number, key in enumerate(self.keys):
            keys[key].append(number)
        return keys

    def names_like(self, name: str) -> list[int]:
        """The numbers of the names that are this one, however it is written."""
        return self._by_key.get(self.kind.key(self.kind.spelling(name)), [])

    @cached_property
    def _by_name(self) -> tuple[Ints, Ints]:
        order = np.argsort(self.names, kind="stable")
        return order, np.searchsorted(self.names[order], np.arange(len(self.profiles) + 1))

    def named(self, name: str) -> Ints:
        """The authorships under a name, however it is written."""
        order, starts = self._by_name
        runs = [order[starts[number] : starts[number + 1]] for number in self.names_like(name)]
        return np.sort(np.concatenate([order[:0], *runs]))

    def find(self, record_id: str, name: str) -> int | None:
        found = [number for number in self.named(name).tolist() if self.record_id(number) == record_id]
        return min(found, key=lambda number: self.name(number) != name, default=None)

    def find_all(self, authorships: Iterable[tuple[str, str]]) -> list[int]:
        """By record id and name. Those that are not in the records are left out."""
        return [number for pair in authorships if (number := self.find(*pair)) is not None]

    def marks(self, separate: Iterable[tuple[str, str]] = ()) -> Marks:
        """What keeps people apart: one record, different ORCIDs, and a reviewer's word on two names."""
        everyone, identified = np.arange(len(self)), np.flatnonzero(self.orcids >= 0)
        parts = [
            (everyone, self.records + 1, everyone),
            (identified, np.zeros_like(identified), self.orcids[identified]),
        ]
        for question, pair in enumerate(separate, len(self.profiles.records) + 1):
            sides = [self.named(name) for name in pair]
            if np.array_equal(
                sides[0], sides[1]
            ):  # two spellings of one name, told apart only as they are written
                sides = [
                    side[[self.name(one) == name for one in side]]
                    for side, name in zip(sides, pair, strict=True)
                    if len(side)
                ]
            for answer, holders in enumerate(sides):
                parts.append((holders, np.full_like(holders, question), np.full_like(holders, answer)))
        return Marks.stacked(parts)
