"""What a method is: something that scores a batch of ordered pairs of names."""

from dataclasses import dataclass
from typing import ClassVar, Protocol, Self, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.profiles import Profiles

Scores = NDArray[np.float64]  # by pair: higher is more alike, and NaN is no evidence


@dataclass(frozen=True, eq=False)
class Pairs:
    """Pair i is the names numbered `canonical[i]` and `candidate[i]` in `profiles`."""

    profiles: Profiles
    canonical: NDArray[np.int64]
    candidate: NDArray[np.int64]

    def __len__(self) -> int:
        return len(self.canonical)

    def take(self, which: NDArray[np.integer] | NDArray[np.bool_] | slice) -> "Pairs":
        return Pairs(self.profiles, self.canonical[which], self.candidate[which])

    def reversed(self) -> "Pairs":
        return Pairs(self.profiles, self.candidate, self.canonical)


class Method(Protocol):
    symmetric: ClassVar[bool]  # whether a pair scores the same in both orders
    needs_web: ClassVar[bool]  # whether `web` must be given

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores: ...


@runtime_checkable
class Learned(Protocol):
    """A method that learns. Benchmarks fit it on other folds than the one they score."""

    def fit(self, pairs: Pairs, same: NDArray[np.bool_], web: SearchEngine | None) -> Self: ...
