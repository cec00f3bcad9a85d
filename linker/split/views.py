"""Sparser inputs cut from one set of records, so that a model learns to do without what users lack."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from corpora.records import Record
from indexer.engine import SearchEngine
from indexer.workers import Progress, Workers, no_progress
from linker.blocking import Ints
from linker.kinds import Kind
from linker.names.words import Relation
from linker.split import evidence
from linker.split.fitting import Lesson
from linker.split.labels import Variants
from linker.split.pooling import Pools, pool_names
from linker.split.small_inputs import bare_names, planted, small_inputs

_SMALL_INPUTS = 600
_SMALL = 8, 600  # records


@dataclass(frozen=True, eq=False)
class View:
    name: str
    pools: Pools
    lesson: Lesson
    other_groups: Ints  # of each pair's second name; `lesson.groups` are of the first

    def without(self, *parts: str) -> "View":
        kept = {
            column: values
            for column, values in self.lesson.evidence.items()
            if evidence.part_of(column) not in parts
        }
        lesson = replace(self.lesson, evidence=kept)
        return replace(self, lesson=lesson)


def lesson_of(view: View) -> Lesson:
    """What to train on. Curated lists lag behind their records, and seldom hold a name in another order.

    So two unlisted names that agree word by word, and share coauthors, are not held up as different people.
    """
    lesson, blank = view.lesson, np.zeros(len(view.lesson.pairs))
    names = "weakest_relation", "words_unmatched_both", "words_unmatched", "coauthors_share"
    relation, conflicting, unmatched, share = (lesson.evidence.get(name, blank) for name in names)
    agreeing = (relation >= Relation.INITIAL) & (conflicting == 0) & (share >= 0.25) & (lesson.weights < 1)
    same_letters = (relation >= Relation.RESPELLED) & (unmatched == 0) & (share > 0)
    return replace(lesson, weights=lesson.weights * (lesson.same | ~(agreeing | same_letters)))


class Cutter:
    """Makes views of one set of records."""

    def __init__(self, variants: Variants, kind: Kind, web: SearchEngine | None, workers: Workers) -> None:
        self.variants, self.kind, self.web, self.workers = variants, kind, web, workers

    def view(self, name: str, records: Sequence[Record], web: SearchEngine | None, labels: Variants) -> View:
        pools = pool_names(records, self.kind)
        pairs = evidence.candidate_pairs(pools.profiles, self.kind, web, self.workers)
        columns, groups = evidence.gather(pairs, self.kind, web, self.workers), self.variants.groups(pools)
        lesson = Lesson(pairs, columns, *labels.label(pools, pairs), groups[pairs.canonical])
        return View(name, pools, lesson, groups[pairs.candidate])

    def large(self, records: Sequence[Record], seed: int, progress: Progress = no_progress) -> list[View]:
        """All the records, their bare names and a tenth; each without the crawl and then, if there is one, with it."""
        tenth = np.sort(np.random.default_rng(seed).permutation(len(records))[: 1 + len(records) // 10])
        inputs = {
            "all records": records,
            "names alone": bare_names(records),
            "a tenth": [records[at] for at in tenth],
        }
        views = []
        for done, (name, chosen) in enumerate(inputs.items()):
            progress("Gathering evidence", done, len(inputs))
            view = self.view(name, chosen, self.web, self.variants)
            views += [view.without(evidence.CRAWL)] + [view] * (self.web is not None)
        return views

    def small(self, whole: View, count: int, seed: int) -> Iterator[View]:
        """Inputs of 50 records, as they are."""
        for chosen in small_inputs(whole.pools, self.variants, [50] * count, np.random.default_rng(seed)):
            yield self.view("50 records", chosen, None, self.variants)

    def sparse(self, whole: View, seed: int, progress: Progress = no_progress) -> Iterator[View]:
        """Inputs to train on, of many small sizes: whole, with fields withheld, or as bare names."""
        numbers, random = np.random.default_rng(seed), Random(seed)
        sizes = np.geomspace(*_SMALL, _SMALL_INPUTS).astype(int)
        for done, chosen in enumerate(
            small_inputs(whole.pools, self.variants, numbers.permutation(sizes).tolist(), numbers)
        ):
            progress("Making small inputs", done, len(sizes))
            labels = self.variants
            if self.kind.name == "person":
                chosen, labels = planted(chosen, labels, random)
            if done % 3 == 1:
                chosen = bare_names(chosen)
            elif done % 6 == 2:
                chosen = [Record(record.id, record.authorships, year=record.year) for record in chosen]
            yield self.view("small", chosen, None, labels)
