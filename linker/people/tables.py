"""The tables that describe people, and what changed since the previous run."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpora.records import ORCID
from indexer.store.arrays import starts_of
from linker.blocking import Ints, numbered
from linker.people.authorships import Authorships
from linker.people.joining import firsts

_TEXTS = pa.list_(pa.string())


def text_table(
    header: Sequence[str], rows: Iterable[Sequence[object]], lists: Sequence[str] = ()
) -> pa.Table:
    schema = pa.schema([(name, _TEXTS if name in lists else pa.string()) for name in header])
    return pa.Table.from_pylist([dict(zip(header, row, strict=True)) for row in rows], schema)


def authorships_table(authorships: Authorships, people: Ints, ids: Sequence[str]) -> pa.Table:
    table = pa.table(
        {
            "record_id": pa.array([one.id for one in authorships.profiles.records], pa.string()).take(
                authorships.records
            ),
            "name": pa.array(authorships.spellings, pa.string()).take(authorships.written),
            "person": pa.array(ids, pa.string()).take(people),
        }
    )
    return table.take(authorships.as_given(np.arange(len(people))))


def people_table(
    authorships: Authorships, people: Ints, ids: Sequence[str], pinned: Mapping[str, str]
) -> pa.Table:
    """A row for each person, by preferred name. Lists have the most used value first."""
    variants = _lists(len(ids), people, authorships.written, authorships.spellings)
    preferred = pc.list_element(variants, 0).to_pylist()
    several = np.flatnonzero(np.diff(variants.offsets) > 1)
    for row, names in zip(several.tolist(), variants.take(several).to_pylist(), strict=True):
        preferred[row] = _fullest(authorships, names)
    if pinned:
        preferred = list(map(pinned.get, ids, preferred))
    holders, held = authorships.carried("identifiers")
    identifiers = _lists(
        len(ids), people[holders], numbered(held), [":".join(one) for one in dict.fromkeys(held)]
    )
    holders, held = authorships.carried("affiliations")
    affiliations = _lists(len(ids), people[holders], numbered(held), list(dict.fromkeys(held)))
    table = pa.table(
        {
            "person": pa.array(ids, pa.string()),
            "preferred_name": pa.array(preferred, pa.string()),
            "variants": variants,
            "identifiers": identifiers,
            "affiliations": affiliations,
            "records": np.bincount(people, minlength=len(ids)),
            "pinned": pa.array([person in pinned for person in ids], pa.bool_()),
        }
    )
    return table.sort_by(
        [("preferred_name", "ascending"), ("records", "descending"), ("person", "ascending")]
    )


def _fullest(authorships: Authorships, names: Sequence[str]) -> str:
    kind = authorships.kind
    return max(names, key=lambda name: kind.fullness(kind.spelling(name)))


def _lists(size: int, owners: Ints, values: Ints, texts: Sequence[str]) -> pa.ListArray:
    """Each owner's distinct texts: the most used first, and among equals the latest."""
    _, entries, counts = np.unique(owners << 32 | values, return_inverse=True, return_counts=True)
    latest = len(values) - 1 - firsts(entries[::-1])
    ordered = latest[np.lexsort((-latest, -counts, owners[latest]))]
    starts = starts_of(np.bincount(owners[latest], minlength=size), np.int32)
    return pa.ListArray.from_arrays(starts, pa.array(texts, pa.string()).take(values[ordered]))


def conflicts_table(authorships: Authorships, entities: Ints, people: Sequence[str]) -> pa.Table:
    """Where ORCIDs and names disagree. `entities` and `people` are by authorship."""
    holders, orcids = authorships.identifiers.get(ORCID, (np.zeros(0, np.int64), []))
    by_orcid: dict[str, dict[tuple[int, str], tuple[int, str]]] = defaultdict(dict)
    by_entity: dict[int, dict[str, tuple[int, str]]] = defaultdict(dict)
    for holder, orcid, entity in zip(holders.tolist(), orcids, entities[holders].tolist(), strict=True):
        by_orcid[orcid].setdefault((authorships.names[holder], people[holder]), (holder, orcid))
        by_entity[entity].setdefault(orcid, (holder, orcid))
    found = []
    for first, *rest in map(dict.values, by_orcid.values()):
        for other in rest:
            names = (authorships.profiles.names[authorships.names[holder]] for holder, _ in (first, other))
            if people[first[0]] != people[other[0]]:
                found.append(("one ORCID on two people", first, other))
            elif authorships.kind.clash(*names):
                found.append(("one ORCID under clashing names", first, other))
    for first, *rest in map(dict.values, by_entity.values()):
        found += [
            ("one name with different ORCIDs", first, other)
            for other in rest
            if people[first[0]] != people[other[0]]
        ]
    sides = [f"{column}_{side}" for side in "ab" for column in ("name", "orcid", "person", "record_id")]
    rows = (
        [
            conflict,
            *(
                cell
                for one, orcid in pair
                for cell in (authorships.name(one), orcid, people[one], authorships.record_id(one))
            ),
        ]
        for conflict, *pair in found
    )
    return text_table(["conflict", *sides], sorted(rows))


def changes_table(before: Sequence[str], after: Sequence[str], names: Mapping[str, str]) -> pa.Table:
    """A merge is a person with authorships of several earlier people; a split is the reverse."""
    sources, parts = defaultdict(list), defaultdict(list)
    shares = Counter(zip(before, after, strict=False))
    changed = {person for old, new in shares if old and old != new for person in (old, new)}
    for (old, new), _ in shares.most_common():
        if old and (old in changed or new in changed):
            sources[new].append(old)
            parts[old].append(new)
    rows = [("merge", names[new], olds, [new]) for new, olds in sources.items() if len(olds) > 1]
    rows += [("split", names[news[0]], [old], news) for old, news in parts.items() if len(news) > 1]
    return text_table(["change", "name", "before", "after"], sorted(rows), lists=["before", "after"])
