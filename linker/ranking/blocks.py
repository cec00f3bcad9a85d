"""The candidates of a name, and cases as one batch of pairs."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from rapidfuzz.utils import default_process

from corpora.cases import Case
from corpora.records import Record
from indexer.errors import InputError
from indexer.store.arrays import starts_of
from linker.kinds import Kind, kind_named
from linker.methods.base import Pairs
from linker.names.parse import parse_name
from linker.profiles import Profiles
from linker.vectors import Rows


class Batch(NamedTuple):
    pairs: Pairs  # case by case
    starts: Rows  # case i has the pairs from `starts[i]` to `starts[i + 1]`
    same: NDArray[np.bool_]  # by pair


def profiles_for(records: Sequence[Record], cases: Iterable[Case], kind: Kind | None = None) -> Profiles:
    """The records' profiles, with a number for every name of the cases.

    One that the records write in another way gets that form's number, and any other an empty profile.
    """
    uses = Counter(one.name for record in records for one in record.authorships)
    unknown = [name for case in cases for name in (case.canonical, *case.candidates) if name not in uses]
    forms = _forms(unknown, uses, kind or kind_named("person"))
    profiles = Profiles(records, [name for name in unknown if name not in forms])
    profiles.numbers.update({name: profiles.numbers[form] for name, form in forms.items()})
    return profiles


def _forms(names: Sequence[str], uses: Mapping[str, int], kind: Kind) -> dict[str, str]:
    """For each name, the most used that differs from it only in order, case, accents or punctuation."""
    if not names:
        return {}
    most_used = {
        kind.key(kind.spelling(name)): name for name in sorted(uses, key=lambda name: (uses[name], name))
    }
    return {
        name: most_used[key] for name in set(names) if (key := kind.key(kind.spelling(name))) in most_used
    }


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
    if forms := _forms([name], dict(zip(profiles.names, profiles.record_counts.tolist(), strict=True)), kind):
        return forms[name]
    near = process.extract(
        name,
        profiles.names,
        scorer=fuzz.token_sort_ratio,
        processor=default_process,
        limit=3,
        score_cutoff=50,
    )
    hint = f"; the nearest are {', '.join(repr(other) for other, *_ in near)}" if near else ""
    files = ", ".join(dict.fromkeys(record.source for record in profiles.records if record.source))
    raise InputError(f"there is no name {name!r} in {files or 'the records'}{hint}")
