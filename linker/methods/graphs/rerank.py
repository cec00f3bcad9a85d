"""Algorithm 2 of the thesis: any method proposes, and quasi-cliques put its best candidates in order."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.evaluation.folds import learns
from linker.methods.base import Learned, Method, Pairs, Scores
from linker.methods.checks import check_range
from linker.methods.contents import FieldJaccard
from linker.methods.graphs.quasi_clique import QuasiClique
from linker.methods.windows import in_one_list
from linker.registry import part
from linker.vectors import Rows


@dataclass(frozen=True)
class DistQC:
    """Each name's top `alpha` × `k` candidates by the `first` method, re-ranked by the `graph` method.

    Ties, and the candidates further down, keep the first method's order. Scores only order one name's list.
    With `apart`, which the thesis does not have, a candidate that shares a record with the name goes behind
    the other re-ranked ones: coauthors have the largest cliques in common, and are two people.
    """

    first: Method = part("method", FieldJaccard())
    graph: Method = part("method", QuasiClique())
    alpha: float = 3.0
    k: int = 5
    apart: bool = False

    symmetric: ClassVar[bool] = False

    def __post_init__(self) -> None:
        check_range(self, "alpha", 1, 1000)
        check_range(self, "k", 1, 100_000)

    @property
    def needs_web(self) -> bool:
        return self.first.needs_web or self.graph.needs_web

    @property
    def learns(self) -> bool:
        return learns(self.first) or learns(self.graph)

    def fit(self, pairs: Pairs, same: NDArray[np.bool_], web: SearchEngine | None) -> Self:
        stages = {"first": self.first, "graph": self.graph}
        fitted: dict[str, Method] = {
            name: stage.fit(pairs, same, web)
            for name, stage in stages.items()
            if isinstance(stage, Learned) and learns(stage)
        }
        return replace(self, first=fitted.get("first", self.first), graph=fitted.get("graph", self.graph))

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        first = self.first.score(pairs, web)
        ahead = _ahead(pairs.canonical, first)
        top = (ahead + 1 <= self.alpha * self.k) & ~np.isnan(first)
        second = np.nan_to_num(self.graph.score(pairs.take(top), web))
        together = in_one_list(pairs.take(top), None) & self.apart
        ahead[top] = _ahead(pairs.canonical[top], np.where(together, 0.0, 1.0), second, first[top])
        return np.where(np.isnan(first), np.nan, 1 / (1 + ahead))


def _ahead(owners: Rows, *scores: Scores) -> Rows:
    """By pair, how many of its owner's pairs are strictly better. Later scores break ties; NaN is worst."""
    keys = [owners, *(np.nan_to_num(-column.round(12), nan=np.inf) for column in scores)]
    order = np.lexsort(keys[::-1])
    changes = np.ones((len(keys), len(order)), np.bool_)
    changes[:, 1:] = [key[order][1:] != key[order][:-1] for key in keys]
    places, ahead = np.arange(len(order)), np.empty(len(order), np.int64)
    tie_starts, list_starts = (
        np.maximum.accumulate(places * new) for new in (changes.any(axis=0), changes[0])
    )
    ahead[order] = tie_starts - list_starts
    return ahead
