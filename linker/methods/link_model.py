"""The model of `link`, as a method: spellings, records and the crawl, weighed together."""

from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.workers import Workers
from linker.blocking import Ints, pack, unpack
from linker.kinds import kind_named
from linker.methods.base import Pairs, Scores
from linker.split.evidence import gather
from linker.split.fitting import Lesson, fit_model
from linker.split.folds import surname_folds
from linker.split.labels import GROUPS
from linker.split.model import Model


@dataclass(frozen=True)
class LinkModel:
    """The probability that `link` gives: by the shipped model of this `kind`, or the one in the file `path`."""

    kind: str = "person"
    path: str = ""

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = False

    def __post_init__(self) -> None:
        kind_named(self.kind)

    @cached_property
    def model(self) -> Model:
        return Model.load(kind_named(self.kind), self.path)

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        once, places = _each_once(pairs)
        kind, names = self.model.kind, pairs.profiles.names
        keys = {
            name: kind.key(kind.spelling(names[name]))
            for name in np.union1d(once.canonical, once.candidate).tolist()
        }
        pooled = [
            keys[one] == keys[other]
            for one, other in zip(once.canonical.tolist(), once.candidate.tolist(), strict=True)
        ]
        return np.where(pooled, 1, self.model.score(once, web).probability)[places]

    def fit(self, pairs: Pairs, same: NDArray[np.bool_], web: SearchEngine | None) -> Self:
        once, places = _each_once(pairs)
        kind, labels = kind_named(self.kind), np.bincount(places, same) > 0
        groups = surname_folds([pairs.profiles.names[name] for name in once.canonical], [], GROUPS)
        lesson = Lesson(once, gather(once, kind, web, Workers(1)), labels, np.ones(len(once)), groups)
        fitted = type(self)(self.kind)
        fitted.__dict__["model"] = fit_model(kind, [lesson])
        return fitted


def _each_once(pairs: Pairs) -> tuple[Pairs, Ints]:
    """The distinct pairs, and each given pair's place among them."""
    packed, places = np.unique(pack(pairs.canonical, pairs.candidate), return_inverse=True)
    return Pairs(pairs.profiles, *unpack(packed)), places
