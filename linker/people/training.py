"""Fitting the model that splits names among people."""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from corpora.readers import read_records
from corpora.tables import read_rows
from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.blocking import Ints, numbered
from linker.evaluation.inputs import Inputs
from linker.learning.trees import Trees
from linker.people.clustering import Clustering, Judge
from linker.people.evidence import DIRECTIONS, Evidence
from linker.people.groups import Groups
from linker.people.model import READINGS, Model
from linker.people.practice import Labelled, exercises
from linker.people.traits import Traits
from linker.profiles import one_hot
from linker.split.folds import surname_folds
from linker.vectors import dots

FOLDS = 3

_FOR_RULES = "spelled names", "crowd anywhere"  # columns that the trees are not given
_ROUGH = {"max_iter": 30, "learning_rate": 0.3, "max_leaf_nodes": 16}
_FINE = {"max_iter": 110, "learning_rate": 0.13, "max_leaf_nodes": 32}
_PAIRS = 500_000  # fitted on, at most, for each reading


class _Lesson(NamedTuple):
    evidence: Evidence
    same: NDArray[np.bool_]
    folds: Ints


@dataclass(frozen=True, eq=False)
class CrossValidated:
    """A judge that gives each surname to the model that never saw it."""

    models: Sequence[Model]
    variants: Sequence[tuple[str, str]]  # their surnames share a fold

    def judge(self, traits: Traits) -> Judge:
        folds = surname_folds(traits.authorships.profiles.names, self.variants, FOLDS)[
            traits.authorships.names
        ]

        def held_out(
            reading: int, evidence: Evidence, groups: Groups, large: Ints, small: Ints
        ) -> NDArray[np.float64]:
            odds = np.zeros(len(large))
            for fold, model in enumerate(self.models):
                own = folds[groups.leaders[small]] == fold
                odds[own] = model(reading, _take(evidence, own), groups, large[own], small[own])
            return odds

        return held_out


def read_labelled(records: Path, variants: Path, namesakes: Path | None) -> Labelled:
    shared = read_rows(namesakes, ["name", "record_id", "entity_id"]) if namesakes else []
    return Labelled.of(
        read_records(records),
        {row["name"]: row["entity"] for row in read_rows(variants, ["entity", "name"])},
        {(row["record_id"], row["name"]): row["entity_id"] for row in shared},
    )


def read_curated(inputs: Inputs) -> tuple[Labelled, SearchEngine | None]:
    files = [inputs.need("anthology", name) for name in ("records.jsonl*", "variants.tsv", "namesakes.tsv")]
    return read_labelled(*files), inputs.web(files[0].parent / "crawl")


class Trainer:
    """Watches the clustering of the exercises, and learns which of the pairs that it weighed were one person.

    A rule of thumb leads the first time through. A rough model leads the second, so that the final one
    is fitted on the groups that it will meet, mistakes included.
    """

    def __init__(self, source: Labelled, web: SearchEngine | None = None, seed: int = 0) -> None:
        self._random = np.random.default_rng(seed)
        spellings = defaultdict(list)
        for record, people in zip(*source, strict=True):
            for authorship, person in zip(record.authorships, people, strict=True):
                spellings[person].append(authorship.name)
        self._same = [(names[0], name) for names in spellings.values() for name in set(names) - {names[0]}]
        chance = random.Random(seed)
        rough = self._fit(
            self._watch(source.sample(10_000, chance).abbreviated(), None, _rule_of_thumb), _ROUGH
        )
        self._lessons: dict[str, list[_Lesson]] = defaultdict(list)
        for number, exercise in enumerate(exercises(source, chance)):
            for reading, lessons in self._watch(exercise, web if number in (0, 3) else None, rough).items():
                self._lessons[reading] += lessons

    def model(self) -> Model:
        return self._fit(self._lessons, _FINE)

    def cross_validated(self) -> CrossValidated:
        return CrossValidated([self._fit(self._lessons, _FINE, fold) for fold in range(FOLDS)], self._same)

    def _watch(self, exercise: Labelled, web: SearchEngine | None, leader: Judge) -> dict[str, list[_Lesson]]:
        traits = Traits.of_strings(exercise.records, web)
        authorships = traits.authorships
        truth = numbered(person for people in exercise.people for person in people)[authorships.places]
        folds = surname_folds(authorships.profiles.names, self._same, FOLDS)[authorships.names]
        lessons = defaultdict(list)

        def watching(
            reading: int, evidence: Evidence, groups: Groups, large: Ints, small: Ints
        ) -> NDArray[np.float64]:
            held = one_hot(groups.holding).T.tocsr() @ one_hot(truth[groups.members])
            same = 2 * dots(held, large, held, small) > groups.sizes[large] * groups.sizes[small]
            known = evidence["spelled names"] < 2  # most namesakes under one full name are not labelled
            known &= self._random.random(len(same)) < 12_000 / len(same) + 0.25
            lesson = _Lesson(_take(evidence, known), same[known], folds[groups.leaders[small[known]]])
            lessons[READINGS[reading]].append(lesson)
            return leader(reading, evidence, groups, large, small)

        Clustering(traits, watching, {}).people()
        return lessons

    def _fit(
        self, lessons: dict[str, list[_Lesson]], settings: dict[str, float], held_out: int = -1
    ) -> Model:
        trees: dict[str, Trees] = {}
        for reading in READINGS:
            parts = lessons.get(reading) or lessons.get(READINGS[0], [])
            same = np.concatenate([np.zeros(0, np.bool_), *(part.same for part in parts)])
            if same.all() or not same.any():
                raise InputError(
                    "too few people share a surname and initials to learn from; give more records"
                )
            used = np.concatenate([part.folds for part in parts]) != held_out
            used &= self._random.random(len(used)) < _PAIRS / len(used)
            names = dict.fromkeys(name for part in parts for name in part.evidence if name not in _FOR_RULES)
            evidence = {
                name: np.concatenate(
                    [part.evidence.get(name, np.full(len(part.same), np.nan, "f")) for part in parts]
                )[used]
                for name in names
            }
            shape = {"min_samples_leaf": 80, "l2_regularization": 10, "max_bins": 63, "max_features": 0.5}
            trees[reading] = Trees.fit(evidence, same[used], None, DIRECTIONS, **shape, **settings)
        return Model(trees)


def _take(evidence: Evidence, which: NDArray[np.bool_]) -> Evidence:
    return {name: column[which].astype(np.float32) for name, column in evidence.items()}


def _rule_of_thumb(
    reading: int, evidence: Evidence, groups: Groups, large: Ints, small: Ints
) -> NDArray[np.float64]:
    likeness = np.nansum([evidence[name] for name in ("coauthors", "named circles", "titles")], axis=0)
    return np.asarray(7 * likeness + 2 * evidence["same name"] - np.log(evidence["crowd"]) - 3)


def rebuild(inputs: Inputs, out: Path) -> None:
    source, web = read_curated(inputs)
    Trainer(source, web, inputs.seed).model().save(out, records=len(source.records))
