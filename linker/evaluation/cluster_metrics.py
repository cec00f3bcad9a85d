"""Scores for a clustering: purity, inverse purity, extended B-cubed and their F measures, as in WePS."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from linker.evaluation.suite import Metric

Labels = Sequence[Hashable] | NDArray[Any]

CLUSTER_METRICS = (
    Metric("bcubed_f", "B-cubed F"),
    Metric("bcubed_precision", "B-cubed precision"),
    Metric("bcubed_recall", "B-cubed recall"),
    Metric("bcubed_f_02", "B-cubed F, α = .2"),
    Metric("purity_f", "purity F"),
    Metric("purity_f_02", "purity F, α = .2"),
    Metric("purity", "purity"),
    Metric("inverse_purity", "inverse purity"),
)


class ClusterScores(NamedTuple):
    """One name's scores; NaN if it has no items. A data set's figure is the mean over its names."""

    bcubed_precision: float
    bcubed_recall: float
    purity: float
    inverse_purity: float

    def bcubed_f(self, alpha: float = 0.5) -> float:
        return f_measure(self.bcubed_precision, self.bcubed_recall, alpha)

    def purity_f(self, alpha: float = 0.5) -> float:
        return f_measure(self.purity, self.inverse_purity, alpha)

    def columns(self) -> dict[str, float]:
        """A value for each of `CLUSTER_METRICS`."""
        return {
            **self._asdict(),
            "bcubed_f": self.bcubed_f(),
            "bcubed_f_02": self.bcubed_f(0.2),
            "purity_f": self.purity_f(),
            "purity_f_02": self.purity_f(0.2),
        }


def f_measure(precision: float, recall: float, alpha: float = 0.5) -> float:
    """The harmonic mean that gives precision the weight `alpha`. At 0.5 it is the ordinary F1."""
    return 1 / (alpha / precision + (1 - alpha) / recall)


def score_labels(gold: Labels, found: Labels) -> ClusterScores:
    """Scores where each item has one gold label and one found label. Time is linear in the items."""
    if len(gold) != len(found):
        raise ValueError(f"{len(gold)} gold labels cannot be paired with {len(found)} found ones")
    if not len(gold):
        return ClusterScores(*[np.nan] * 4)
    shared = sparse.csr_array((np.ones(len(gold)), (_numbered(found), _numbered(gold))))  # cluster by entity
    squares = shared.power(2)
    return ClusterScores(
        float((squares.sum(axis=1) / shared.sum(axis=1)).sum() / len(gold)),
        float((squares.sum(axis=0) / shared.sum(axis=0)).sum() / len(gold)),
        float(shared.max(axis=1).sum() / len(gold)),
        float(shared.max(axis=0).sum() / len(gold)),
    )


def score_clusters(gold: Iterable[Collection[Any]], found: Iterable[Collection[Any]]) -> ClusterScores:
    """Scores where clusters are collections of items, and an item may be in several.

    Items in no gold cluster, such as discarded pages, are left out. Gold items in no found cluster count as
    singletons.
    """
    gold = list(gold)
    places = {item: place for place, item in enumerate(dict.fromkeys(item for one in gold for item in one))}
    found = [[item for item in cluster if item in places] for cluster in found]
    found += [[item] for item in places.keys() - {item for cluster in found for item in cluster}]
    entities, clusters = _memberships(gold, places), _memberships(found, places)
    if entities.nnz == clusters.nnz == len(places):
        return score_labels(entities.indices, clusters.indices)
    shared = clusters.T @ entities
    in_entities, in_clusters = entities @ entities.T, clusters @ clusters.T  # how many hold each pair
    right = in_entities.minimum(in_clusters)
    precision, recall = (
        float((right.multiply(pairs.power(-1)).sum(axis=1) / pairs.sign().sum(axis=1)).mean())
        for pairs in (in_clusters, in_entities)
    )
    purity, inverse = shared.max(axis=1).sum() / clusters.nnz, shared.max(axis=0).sum() / entities.nnz
    return ClusterScores(precision, recall, float(purity), float(inverse))


def _numbered(labels: Labels) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(label, len(numbers)) for label in labels]


def _memberships(clusters: Sequence[Collection[Any]], places: dict[Any, int]) -> sparse.csr_array:
    """Items by clusters."""
    entries = [(places[item], number) for number, cluster in enumerate(clusters) for item in set(cluster)]
    where = tuple(np.array(entries, np.int64).reshape(-1, 2).T)
    return sparse.csr_array((np.ones(len(entries)), where), shape=(len(places), len(clusters)))
