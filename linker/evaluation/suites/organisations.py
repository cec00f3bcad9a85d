"""Organisations and venues: `match` against a registry, and `link` on all their names in one list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from corpora.synthetic.organisations import write_organisations
from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.evaluation.folds import assign_folds
from linker.evaluation.inputs import Inputs
from linker.evaluation.suite import Metric, Outcomes, Task
from linker.matching.match import match
from linker.organisations import training
from linker.organisations.gold import Entity, Registry, Row, read_venues
from linker.organisations.kind import Organisation
from linker.review.decisions import MERGE
from linker.split.link import link
from linker.split.model import Model

_ENOUGH_TO_TRAIN = 5000  # aliases
_TRIGRAMS_AT = 0.5  # the cosine with the best F1 on the registry's aliases


def _precision(mean: Outcomes) -> Any:
    return mean["right"] / mean["given"]


def _recall(mean: Outcomes) -> Any:
    return mean["right"] / mean["true"]


def _f1(mean: Outcomes) -> Any:
    return 2 * mean["right"] / (mean["given"] + mean["true"])


def _merge_precision(mean: Outcomes) -> Any:
    return mean["merged_right"] / mean["merged"]


def _merge_recall(mean: Outcomes) -> Any:
    return mean["merged_right"] / mean["true"]


_OF_ANSWERS = [
    Metric("f1", "F1", _f1),
    Metric("precision", "precision", _precision),
    Metric("recall", "recall", _recall),
]
_OF_MERGES = [
    Metric("merge_precision", "merge precision", _merge_precision),
    Metric("merge_recall", "merge recall", _merge_recall),
]


class Fold(NamedTuple):
    model: Model
    held_out: set[str]  # the keys of the entities that it has not seen


@dataclass(kw_only=True, eq=False)
class _Scored(Task):
    folds: Sequence[Fold]
    keys: Sequence[str]  # by case, its entity
    web: SearchEngine | None = None

    def build(self, spec: str) -> str:
        if spec not in self.methods:
            raise InputError(f"{self.name} has no method {spec!r}; choose from {', '.join(self.methods)}")
        return spec

    def held_out(self) -> Iterator[tuple[Model, list[int]]]:
        for model, keys in self.folds:
            if cases := [case for case, key in enumerate(self.keys) if key in keys]:
                yield model, cases


@dataclass(kw_only=True, eq=False)
class Matching(_Scored):
    """A case is a left row. Each fold's rows are looked up in the whole right list."""

    lists: Registry

    def evaluate(self, method: str) -> Outcomes:
        right, left, answers = self.lists
        if method == "names-alone":
            left, right = ([{"id": row["id"], "name": row["name"]} for row in rows] for rows in (left, right))
        found, merged = np.full(len(left), "", object), np.zeros(len(left), np.bool_)
        for model, cases in self.held_out() if method != "trigrams" else ():
            web = self.web if method == "with-crawl" else None
            table = match([left[case] for case in cases], right, model=model, index=web, jobs=1).matches
            found[cases] = table["right_id"].fill_null("").to_pylist()
            merged[cases] = [decision == MERGE for decision in table["decision"].to_pylist()]
        if method == "trigrams":
            found[:] = nearest_by_trigrams(left, right)
            merged = found != ""
        truth = np.array(answers, object)
        hit = (found == truth) & (truth != "")
        return {
            "right": hit,
            "given": found != "",
            "true": truth != "",
            "merged": merged,
            "merged_right": hit & merged,
        }


@dataclass(kw_only=True, eq=False)
class Linking(_Scored):
    """A case is a name, and it counts its pairs. Each fold's names are linked as one bare list."""

    def evaluate(self, method: str) -> Outcomes:
        counts = np.zeros((len(self.cases), 3))
        for model, cases in self.held_out():
            names, web = [self.cases[case] for case in cases], self.web if method == "with-crawl" else None
            rows = [{"name": name} for name in names]
            table = link(rows, kind=model.kind.name, model=model, index=web, jobs=1).entities.to_pydict()
            entity = dict(zip(table["name"], table["entity"], strict=True))
            given, true = [entity[name] for name in names], [self.keys[case] for case in cases]
            for place, labels in enumerate([list(zip(given, true, strict=True)), given, true]):
                sizes = Counter(labels)
                counts[cases, place] = [sizes[label] - 1 for label in labels]
        return dict(zip(("right", "given", "true"), counts.T, strict=True))


def nearest_by_trigrams(left: Sequence[Row], right: Sequence[Row]) -> list[str]:
    """The baseline: the right row of the same country with the most similar tf-idf vector of trigrams."""
    from sklearn.feature_extraction.text import TfidfVectorizer

    vectors = TfidfVectorizer(analyzer="char_wb", ngram_range=(3, 3), strip_accents="unicode")
    matrix = vectors.fit_transform([row["name"] for row in [*left, *right]])
    ours, theirs = (np.array([row.get("country", "") for row in rows]) for rows in (left, right))
    found = np.full(len(left), "", object)
    for country in set(ours) & set(theirs):
        asked, offered = np.flatnonzero(ours == country), np.flatnonzero(theirs == country)
        for rows in np.array_split(asked, 1 + len(asked) // 500):
            cosines = (matrix[rows] @ matrix[len(left) + offered].T).toarray()
            best = [right[row]["id"] for row in offered[cosines.argmax(axis=1)]]
            found[rows] = np.where(cosines.max(axis=1) >= _TRIGRAMS_AT, best, "")
    return list(found)


@dataclass(frozen=True)
class Organisations:
    """Other names of organisations against a registry, and short forms of venues against long ones."""

    folds: int = 3

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        if self.folds < 2:
            raise InputError(f"folds must be 2 or more, not {self.folds}")
        inputs.generate("organisations", write_organisations)
        registry = Registry.read(inputs)
        file = inputs.find("anthology", "venues.*") if inputs.data else None
        organisations, venues = (
            registry.entities(),
            {f"venue {one.names[0]}": one for one in read_venues(file)},
        )
        if len(registry.aliases) >= _ENOUGH_TO_TRAIN:
            folds = list(self._trained(organisations, venues, inputs))
            note = f"Cross-validated in {self.folds} folds of whole entities."
        else:
            folds = [Fold(Model.load(Organisation()), {*organisations, *venues})]
            note = "Too few rows to train on." if inputs.data else "Made-up data."
            note += " Scored with the shipped model."
        methods = ["match", "names-alone", "trigrams"]
        yield _matching(
            "organisations, matched", registry, registry.keys(), methods=methods, folds=folds, note=note
        )
        yield _linking("organisations, linked", organisations, methods=["link"], folds=folds, note=note)
        if file:
            web = inputs.web(file.parent / "crawl")
            shared, crawl = {"folds": folds, "note": note, "web": web}, ["with-crawl"] * (web is not None)
            shorts = [(name, key) for key, one in venues.items() for name in one.names[1:]]
            keys = [key for _, key in shorts]
            lists = Registry(
                [{"id": key, "name": one.names[0]} for key, one in venues.items()],
                [{"id": str(number), "name": name} for number, (name, _) in enumerate(shorts)],
                keys,
            )
            yield _matching("venues, matched", lists, keys, methods=["match", *crawl, "trigrams"], **shared)
            yield _linking("venues, linked", venues, methods=["link", *crawl], **shared)

    def _trained(
        self, organisations: dict[str, Entity], venues: dict[str, Entity], inputs: Inputs
    ) -> Iterator[Fold]:
        keys = [*organisations, *venues]
        numbers = assign_folds(keys, inputs.seed, self.folds)
        held = [{keys[at] for at in np.flatnonzero(numbers == fold)} for fold in range(self.folds)]
        tasks = (
            (
                *([one for key, one in group.items() if key not in own] for group in (organisations, venues)),
                inputs.seed,
            )
            for own in held
        )
        inputs.progress("Training a model for each fold", 0, 0)
        return map(Fold, inputs.workers.map(training.fit, tasks), held)


def _matching(name: str, lists: Registry, keys: Sequence[str], **fields: Any) -> Matching:
    cases = [row["name"] for row in lists.aliases]
    return Matching(
        name=name, cases=cases, metrics=_OF_ANSWERS + _OF_MERGES, keys=keys, lists=lists, **fields
    )


def _linking(name: str, entities: dict[str, Entity], **fields: Any) -> Linking:
    named = [(one, key) for key, entity in entities.items() if entity.known for one in entity.names]
    cases, keys = zip(*named, strict=True)
    return Linking(name=name, cases=cases, metrics=_OF_ANSWERS, keys=keys, **fields)
