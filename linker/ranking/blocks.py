"""The candidates of a name, and cases as one batch of pairs."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process

from corpora.cases import Case
from corpora.records import Record
from indexer.errors import InputError
from indexer.store.arrays import starts_of
from linker.kinds import Kind
from linker.methods.base import Pairs
from linker.names.parse import parse_name
from linker.profiles import Profiles
from linker.vectors import Rows


class Batch(NamedTuple):
    pairs: Pairs  # case by case
    starts: Rows  # case i has the pairs from `starts[i]` to `starts[i + 1]`
    same: NDArray[np.bool_]  # by pair


def profiles_for(records: Sequence[Record], cases: Iterable[Case]) -> Profiles:
    """The records' profiles, with an empty one for each name that only the cases have."""
    known = {one.name for record in records for one in record.authorships}
    return Profiles(
        records, [name for case in cases for name in (case.canonical, *case.candidates) if name not in known]
    )


def batch_of(cases: Sequence[Case], profiles: Profiles) -> Batch:
    starts = starts_of(len(case.candidates) for case in cases)
    canonical = np.array([profiles.numbers[case.canonical] for case in cases], np.int64)
    candidate = np.fromiter((profiles.numbers[name] for case in cases for name in case.candidates), np.int64)
    same = np.fromiter((name in case.duplicates for case in cases for name in case.candidates), np.bool_)
    return Batch(Pairs(profiles, np.repeat(canonical, np.diff(starts)), candidate), starts, same)


def last_word(name: str) -> str:
    return "".join(parse_name(name).words[-1:])


def surname_blocks(names: Iterable[str]) -> dict[str, list[str]]:
    """The thesis's blocks: the names by their last word."""
    blocks = defaultdict(list)
    for name in names:
        blocks[last_word(name)].append(name)
    return blocks


def likely_cases(names: Sequence[str], profiles: Profiles, kind: Kind) -> list[Case]:
    """Each name with those that `link` would compare it to and, for people, all who have its surname."""
    proposed = kind.block(profiles)
    blocks = surname_blocks(profiles.names if kind.name == "person" else ())
    cases = []
    for name in names:
        number = profiles.numbers[name]
        partners = [
            *proposed.candidate[proposed.canonical == number],
            *proposed.canonical[proposed.candidate == number],
        ]
        others = {*blocks.get(last_word(name), ()), *(profiles.names[other] for other in partners)} - {name}
        cases.append(Case(name, tuple(sorted(others))))
    return cases


def as_in_records(name: str, profiles: Profiles, kind: Kind) -> str:
    """The name itself, or else its most used form in another order or case, or with other accents."""
    if name in profiles.numbers:
        return name
    keys, wanted = [kind.key(kind.spelling(one)) for one in profiles.names], kind.key(kind.spelling(name))
    if forms := [number for number, key in enumerate(keys) if key == wanted]:
        return profiles.names[max(forms, key=profiles.record_counts.__getitem__)]
    near = process.extract(wanted, keys, scorer=fuzz.token_sort_ratio, limit=3, score_cutoff=50)
    hint = (
        f"; the nearest are {', '.join(repr(profiles.names[number]) for *_, number in near)}" if near else ""
    )
    files = ", ".join(dict.fromkeys(record.source for record in profiles.records if record.source))
    raise InputError(f"there is no name {name!r} in {files or 'the records'}{hint}")
