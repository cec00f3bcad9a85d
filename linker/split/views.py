"""Sparser inputs cut from one set of records, so that a model learns to do without what users lack."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from corpora.records import Authorship, Record
from indexer.engine import SearchEngine
from indexer.workers import Progress, Workers, no_progress
from linker.blocking import Ints
from linker.kinds import Kind
from linker.split import evidence
from linker.split.fitting import Lesson
from linker.split.labels import Variants
from linker.split.pooling import Pools, pool_names

_SMALL_INPUTS = 240
_SMALL = 50  # records
_SURNAMES = 25


@dataclass(frozen=True, eq=False)
class View:
    name: str
    pools: Pools
    lesson: Lesson
    other_groups: Ints  # of each pair's second name; `lesson.groups` are of the first

    def without(self, *parts: str, name: str = "", weight: float = 1) -> "View":
        kept = {
            column: values
            for column, values in self.lesson.evidence.items()
            if evidence.part_of(column) not in parts
        }
        lesson = replace(self.lesson, evidence=kept, weights=self.lesson.weights * weight)
        return replace(self, name=name or self.name, lesson=lesson)


def view_of(
    name: str,
    records: Sequence[Record],
    variants: Variants,
    kind: Kind,
    web: SearchEngine | None,
    workers: Workers,
) -> View:
    pools = pool_names(records, kind)
    pairs = evidence.candidate_pairs(pools.profiles, kind, web, workers)
    columns, groups = evidence.gather(pairs, kind, web, workers), variants.groups(pools)
    return View(
        name,
        pools,
        Lesson(pairs, columns, *variants.label(pools, pairs), groups[pairs.canonical]),
        groups[pairs.candidate],
    )


def training_views(
    records: Sequence[Record],
    variants: Variants,
    kind: Kind,
    web: SearchEngine | None,
    workers: Workers,
    seed: int = 0,
    progress: Progress = no_progress,
) -> list[View]:
    """All the records, their bare names and a tenth, with and without the crawl; and many small inputs."""
    random = np.random.default_rng(seed)
    large = {"all records": records, "names alone": bare_names(records), "a tenth": a_tenth(records, random)}
    views = []
    for done, (name, chosen) in enumerate(large.items()):
        progress("Gathering evidence", done, len(large) + 1)
        view = view_of(name, chosen, variants, kind, web, workers)
        views += [view.without(evidence.CRAWL)] + [replace(view, name=f"{name}, with the crawl")] * (
            web is not None
        )
    progress("Gathering evidence", len(large), len(large) + 1)
    views.append(views[0].without(evidence.TOPICS, name="no titles or venues", weight=0.3))
    small = _small_inputs(views[0].pools, variants, random)
    return views + [view_of("small", chosen, variants, kind, None, workers) for chosen in small]


def bare_names(records: Sequence[Record]) -> list[Record]:
    names = dict.fromkeys(one.name for record in records for one in record.authorships)
    return [Record(name, (Authorship(name),)) for name in names]


def a_tenth(records: Sequence[Record], random: np.random.Generator) -> list[Record]:
    return [records[at] for at in np.sort(random.permutation(len(records))[: len(records) // 10])]


def _small_inputs(pools: Pools, variants: Variants, random: np.random.Generator) -> Iterator[list[Record]]:
    """One group's bibliography, or everyone with a few surnames; whole, with fields withheld, or as bare names."""
    profiles = pools.profiles
    by_surname, by_entity = defaultdict(list), defaultdict(list)
    for name, pool in zip(pools.names, pools.pools.tolist(), strict=True):
        if variants.is_judged(name):
            by_surname[profiles.names[pool].rpartition(" ")[2]].append(pool)
        if name in variants.entities:
            by_entity[variants.entities[name]].append(pool)
    surnames, entities = list(by_surname.values()), list(by_entity.values())
    for number in range(min(_SMALL_INPUTS, len(entities) // 4)):
        if number % 4:
            own = profiles.on_records[entities[random.integers(len(entities))]].indices
            circle = profiles.on_records[np.flatnonzero(profiles.on_records[:, own].sum(axis=1))].indices
            chosen = np.concatenate([random.permutation(side)[: _SMALL // 2] for side in (own, circle)])
        else:
            names = [pool for at in random.integers(len(surnames), size=_SURNAMES) for pool in surnames[at]]
            names += by_surname[profiles.names[random.integers(len(profiles))].rpartition(" ")[2]][:_SMALL]
            chosen = random.permutation(profiles.on_records[names].indices)[: 3 * _SMALL]
        records = [profiles.records[at] for at in np.unique(chosen)]
        if number % 3 == 1:
            records = bare_names(records)
        elif number % 6 == 2:
            records = [Record(record.id, record.authorships, year=record.year) for record in records]
        yield records
