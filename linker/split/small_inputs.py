"""Small inputs cut from a large one, such as one group's bibliography."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from corpora.records import Authorship, Record
from linker.names.variation import near_miss_of, variant_of
from linker.split.labels import Variants
from linker.split.pooling import Pools

_PLANTED = 5  # variants in one input, and as many near misses


def bare_names(records: Sequence[Record]) -> list[Record]:
    names = dict.fromkeys(one.name for record in records for one in record.authorships)
    return [Record(name, (Authorship(name),)) for name in names]


def small_inputs(
    pools: Pools, variants: Variants, sizes: Sequence[int], random: np.random.Generator
) -> Iterator[list[Record]]:
    """For each size, about that many records: of a curated entity and its circle, or of a few surnames."""
    profiles = pools.profiles
    by_surname, by_entity = defaultdict(list), defaultdict(list)
    for name, pool in zip(pools.names, pools.pools.tolist(), strict=True):
        if variants.is_judged(name):
            by_surname[profiles.names[pool].rpartition(" ")[2]].append(pool)
            if name in variants.entities:
                by_entity[variants.entities[name]].append(pool)
    surnames, entities, authors = (
        list(by_surname.values()),
        list(by_entity.values()),
        profiles.on_records.T.tocsr(),
    )
    bearers = np.array([len(names) for names in surnames])
    for number, size in enumerate(sizes[: len(entities) // 2]):
        if number % 5:
            own = profiles.on_records[entities[random.integers(len(entities))]].indices
            groups = [own, profiles.on_records[np.unique(authors[own].indices)].indices]
        else:
            drawn = random.choice(len(surnames), 1 + size // 25, p=np.sqrt(bearers) / np.sqrt(bearers).sum())
            groups = [profiles.on_records[surnames[at]].indices for at in drawn]
        chosen = np.concatenate([random.permutation(group)[: size // len(groups)] for group in groups])
        yield [profiles.records[at] for at in np.unique(chosen)]


def planted(records: Sequence[Record], variants: Variants, random: Random) -> tuple[list[Record], Variants]:
    """Some people take a made-up variant on a few of their records, and some strangers a name close to another's."""
    places = defaultdict(list)
    for at, record in enumerate(records):
        for one in record.authorships:
            places[one.name].append(at)
    entities = {name: variants.entities[name] for name in places if name in variants.entities}
    judged = {name for name in places if variants.is_judged(name)}
    free = sorted(judged - set(entities))
    random.shuffle(free)
    renamed: dict[tuple[int, str], str] = {}
    made: Counter[bool] = Counter()
    while len(free) > 1:
        name = free.pop()
        same = len(places[name]) > 1 and made[True] < _PLANTED
        new = (variant_of if same else near_miss_of)(name, random) if made[same] < _PLANTED else None
        if new and new not in places and new not in entities:
            made[same] += 1
            bearer = name if same else free.pop(0)
            count = random.randint(1, len(places[name]) // 2) if same else len(places[bearer])
            renamed |= {(at, bearer): new for at in random.sample(places[bearer], count)}
            entities |= {name: f"made up: {name}", new: f"made up: {bearer}"}
    changed = [
        record._replace(
            authorships=tuple(
                one._replace(name=renamed.get((at, one.name), one.name)) for one in record.authorships
            )
        )
        for at, record in enumerate(records)
    ]
    return changed, Variants(entities, judged | set(renamed.values()))
