"""The two lists as one run of rows: the left list's, and then the right list's."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np

from corpora.records import Authorship, Record
from indexer.errors import InputError
from linker.blocking import Ints
from linker.kinds import Kind
from linker.matching.columns import Column, shared_columns
from linker.profiles import Profiles
from linker.split.pooling import pool_names

_REPEATED = re.compile(r"(.+)#\d+", re.DOTALL)  # how `read_records` tells apart rows that have one id


@dataclass(frozen=True, eq=False)
class Lists:
    records: list[Record]
    left_rows: int
    ids: list[str]  # as given. Right rows with one id are the names of one entity
    names: list[str]  # as given; "" if the row has none
    name_numbers: Ints  # by row, in `profiles`
    profiles: Profiles  # of the pooled names alone: the rows of one name may be different entities
    columns: list[Column]

    @classmethod
    def of(cls, left: Sequence[Record], right: Sequence[Record], kind: Kind) -> Self:
        records = [*left, *right]
        names = list(map(_name_of, records))
        profiles, numbers = pool_list(names, kind)
        return cls(
            records,
            len(left),
            _ids_as_given(left) + _ids_as_given(right),
            names,
            numbers,
            profiles,
            shared_columns(records, len(left)),
        )

    @cached_property
    def entities(self) -> Ints:
        """By row, its id's place among the ids in sorted order."""
        places = {one: place for place, one in enumerate(sorted(set(self.ids)))}
        return np.array([places[one] for one in self.ids], np.int64)

    @property
    def title(self) -> str:
        left, right = (Path(self.records[row].source).name for row in (0, -1))
        return f"Matches of {left} in {right}" if left != right else "Matches"


def pool_list(names: Sequence[str], kind: Kind) -> tuple[Profiles, Ints]:
    """The profiles of bare names, and each name's number in them."""
    pools = pool_names([Record(name, (Authorship(name),)) for name in dict.fromkeys(names)], kind)
    numbers = dict(zip(pools.names, pools.pools.tolist(), strict=True))
    return pools.profiles, np.array([numbers[name] for name in names], np.int64)


def _name_of(record: Record) -> str:
    names = [one.name for one in record.authorships] or list(record.corporate[:1]) or [""]
    if len(names) > 1:
        raise InputError(
            f'{record.source or "the table"}, row {record.id}: "{names[0]}" and "{names[1]}" share a row; '
            "match needs one name a row. Give --name-separator none, or use `namelink link`"
        )
    return names[0]


def _ids_as_given(records: Sequence[Record]) -> list[str]:
    """Where a list has no ids, its names stand in, and two rows of one name stay two rows."""
    given = {one.id for one in records if not any(one.id == author.name for author in one.authorships)}
    return [
        found[1] if "#" in one.id and (found := _REPEATED.fullmatch(one.id)) and found[1] in given else one.id
        for one in records
    ]
