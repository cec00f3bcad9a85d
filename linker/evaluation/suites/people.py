"""People behind author strings: initials, namesakes, authors who must stay whole, and updates."""

import random
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpora.records import Record
from corpora.tables import read_rows
from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.blocking import Ints, numbered
from linker.evaluation.cluster_metrics import CLUSTER_METRICS, score_labels
from linker.evaluation.inputs import Inputs
from linker.evaluation.suite import Metric, Outcomes, Task
from linker.names.parse import parse_name
from linker.people.clustering import Clustering, Judge
from linker.people.model import shipped_model
from linker.people.one_name import bearers_of
from linker.people.practice import Labelled
from linker.people.training import CrossValidated, Trainer, read_curated
from linker.people.traits import Traits
from linker.review.decisions import Decisions
from linker.split.folds import surname_folds
from linker.split.link import Linked, link

STRINGS, PEOPLE, CRAWL, CLUSTER, LINK = "strings", "people", "people-with-crawl", "cluster", "link"

_BATCHES = 100  # of surnames; they are the cases that intervals are drawn from
_DISTINCTIVE = 5  # names with the surname, at most


@dataclass(frozen=True)
class People:
    """Who is behind each authorship: among initials, among namesakes, and from one year to the next."""

    records: int = 20_000  # that are abbreviated, and that are updated
    retrain: bool = True  # cross-validate; otherwise score the shipped model

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        source, web = read_curated(inputs)
        trained = self.retrain and inputs.data is not None  # the shipped model never saw generated data
        shared: dict[str, Any] = {"models": Trainer(source, web).cross_validated() if trained else None}
        sample = source.sample(self.records, random.Random(inputs.seed + 1))
        yield Initials(
            name="initials",
            cases=[f"surnames {batch + 1}" for batch in range(_BATCHES)],
            methods=[STRINGS, PEOPLE, *([CRAWL] if web else []), LINK],
            metrics=[
                Metric("f", "B-cubed F", _pooled_f, 4),
                Metric("precision", "precision", _pooled_precision),
                Metric("recall", "recall", _pooled_recall),
            ],
            note=f'{len(sample.records):,} records with names abbreviated to "Surname, I."',
            source=sample,
            web=web,
            **shared,
        )
        truth: dict[str, dict[str, str]] = defaultdict(dict)
        for row in read_rows(inputs.need("anthology", "namesakes.tsv"), ["name", "record_id", "entity_id"]):
            truth[row["name"]][row["record_id"]] = row["entity_id"]
        yield Namesakes(
            name="namesakes",
            cases=list(truth),
            methods=[STRINGS, PEOPLE, CLUSTER],
            metrics=CLUSTER_METRICS,
            source=source,
            truth=dict(truth),
            **shared,
        )
        names = Counter(name for record in source.records for name, *_ in record.authorships)
        surnames = Counter(parse_name(name).surname for name in names)
        prolific = [name for name, count in sorted(names.items()) if count >= 20 and name not in truth]
        if prolific:
            yield Whole(
                name="prolific authors",
                cases=prolific,
                methods=[PEOPLE, CLUSTER, LINK],
                metrics=[
                    Metric("whole", "stay one person"),
                    Metric("largest", "records with the main person"),
                ],
                subsets={
                    "distinctive": np.array(
                        [surnames[parse_name(name).surname] <= _DISTINCTIVE for name in prolific]
                    )
                },
                note="Names with 20 records or more. Some common ones are in truth several people.",
                source=source,
                **shared,
            )
        if len({record.year for record in sample.records} - {None}) > 1:
            yield Update(
                name="update",
                cases=["full names", "initials"],
                methods=[LINK],
                metrics=[
                    Metric("ids", "untouched people who keep their id"),
                    Metric("decisions", "decisions kept"),
                ],
                note="The latest year is added to a run on the earlier ones.",
                source=sample,
            )


def _pooled_precision(mean: Outcomes) -> NDArray[Any]:
    return np.asarray(mean["precision"] / mean["authorships"])


def _pooled_recall(mean: Outcomes) -> NDArray[Any]:
    return np.asarray(mean["recall"] / mean["authorships"])


def _pooled_f(mean: Outcomes) -> NDArray[Any]:
    return np.asarray(2 / (1 / _pooled_precision(mean) + 1 / _pooled_recall(mean)))


@dataclass(kw_only=True, eq=False)
class _PeopleTask(Task):
    source: Labelled
    models: CrossValidated | None = None
    web: SearchEngine | None = None

    def build(self, spec: str) -> str:
        if spec not in (known := (STRINGS, PEOPLE, CRAWL, CLUSTER, LINK)):
            raise InputError(f"the people suite has no method {spec!r}; choose from {', '.join(known)}")
        return spec

    def _people(self, method: str, records: Sequence[Record], asked: Sequence[str] = ()) -> Ints:
        """By authorship, in the order of the records."""
        if method == STRINGS:
            return numbered(name for record in records for name, *_ in record.authorships)
        if method == LINK:
            return numbered(link(records, jobs=1).authorships["person"].to_pylist())
        traits = Traits.of_strings(records, self.web if method == CRAWL else None)
        judge: Judge = self.models.judge(traits) if self.models else shipped_model()
        if method == CLUSTER and asked:
            people = bearers_of(traits, [traits.authorships.named(name) for name in asked], judge)
        else:
            people = Clustering(traits, judge, {}).people()
        return traits.authorships.as_given(people)

    def _by_name(self, method: str) -> dict[str, dict[str, int]]:
        """For the name of each case: the person on each of its records."""
        records = self.source.records
        seats = ((name, record.id) for record in records for name, *_ in record.authorships)
        found: dict[str, dict[str, int]] = {name: {} for name in self.cases}
        for (name, record_id), person in zip(
            seats, self._people(method, records, self.cases).tolist(), strict=True
        ):
            if name in found:
                found[name][record_id] = person
        return found


class Initials(_PeopleTask):
    def evaluate(self, method: str) -> Outcomes:
        """Each authorship's precision and recall, summed over each batch of surnames."""
        found = self._people(method, self.source.abbreviated().records)
        truth = numbered(person for people in self.source.people for person in people)
        _, places, counts = np.unique(truth << 32 | found, return_inverse=True, return_counts=True)
        names = [name for record in self.source.records for name, *_ in record.authorships]
        batches = surname_folds(names, (), _BATCHES)
        return {
            "precision": np.bincount(batches, counts[places] / np.bincount(found)[found], _BATCHES),
            "recall": np.bincount(batches, counts[places] / np.bincount(truth)[truth], _BATCHES),
            "authorships": np.bincount(batches, minlength=_BATCHES),
        }


@dataclass(kw_only=True, eq=False)
class Namesakes(_PeopleTask):
    truth: dict[str, dict[str, str]]  # by name and record

    def evaluate(self, method: str) -> Outcomes:
        found, rows = self._by_name(method), []
        for name, people in self.truth.items():
            if missing := people.keys() - found[name].keys():
                raise InputError(
                    f'namesakes.tsv has "{name}" on record {min(missing)}, but the records do not'
                )
            rows.append(
                score_labels(list(people.values()), [found[name][record] for record in people]).columns()
            )
        return {column: np.array([row[column] for row in rows]) for column in rows[0]}


class Whole(_PeopleTask):
    def evaluate(self, method: str) -> Outcomes:
        found = self._by_name(method).values()
        largest = np.array([max(Counter(people.values()).values()) / len(people) for people in found])
        return {"whole": (largest == 1).astype(float), "largest": largest}


class Update(_PeopleTask):
    def evaluate(self, method: str) -> Outcomes:
        rows = [_updated(source) for source in (self.source, self.source.abbreviated())]
        return dict(zip(("ids", "decisions"), np.array(rows).T, strict=True))


def _updated(source: Labelled) -> tuple[float, float]:
    """Someone is untouched if none of their names has a new record, nor any name of their entities."""
    latest = max(record.year for record in source.records if record.year is not None)
    old = [record for record in source.records if record.year != latest]
    decisions = _some_decisions(link(old, jobs=1))
    with tempfile.TemporaryDirectory() as scratch:
        first = link(old, decisions=decisions, out=Path(scratch, "first"), jobs=1)
        second = link(source.records, previous=Path(scratch, "first"), jobs=1)
    entity = dict(zip(*(second.entities[column].to_pylist() for column in ("name", "entity")), strict=True))
    busy = {
        entity[name] for record in source.records if record.year == latest for name, *_ in record.authorships
    }
    before, after = (
        {(row["record_id"], row["name"]): row["person"] for row in run.authorships.to_pylist()}
        for run in (first, second)
    )
    untouched = set(before.values()) - {
        person for (_, name), person in before.items() if entity[name] in busy
    }
    changed = {person for seat, person in before.items() if after[seat] != person}
    bearers = defaultdict(set)
    for (_, name), person in after.items():
        bearers[name].add(person)
    kept = [
        (entity[a] == entity[b]) == bool(bearers[a] & bearers[b]) == same
        for (a, b), same in decisions.names.items()
    ]
    return 1 - len(untouched & changed) / max(1, len(untouched)), float(np.mean(kept)) if kept else np.nan


def _some_decisions(run: Linked) -> Decisions:
    """Alternate answers to up to 200 doubts, no two about one entity."""
    entity = dict(zip(*(run.entities[column].to_pylist() for column in ("name", "entity")), strict=True))
    names: dict[tuple[str, str], bool] = {}
    used: set[object] = set()
    for row in run.links.select(["name_a", "name_b", "decision"]).to_pylist():
        one, other = sorted([row["name_a"], row["name_b"]])
        if row["decision"] == "review" and len(names) < 200 and not used & {entity[one], entity[other]}:
            names[one, other] = len(names) % 2 == 0
            used |= {entity[one], entity[other]}
    return Decisions(names)
