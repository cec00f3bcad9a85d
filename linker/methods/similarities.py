"""How alike two virtual documents are (thesis §3.2.3). No document that comes here is empty.

A divergence is a sum over a whole vocabulary. Each is rearranged into sums for one document and dot products.
"""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from scipy import sparse

from linker.methods.base import Scores
from linker.methods.checks import check_range
from linker.methods.reading import Reader
from linker.vectors import Rows, cosines, dots, jaccards, with_values


class Similarity(Protocol):
    def compare(self, bags: sparse.csr_array, ours: Rows, theirs: Rows, reader: Reader) -> Scores: ...


@dataclass(frozen=True)
class Jaccard:
    """The tokens in both documents over the tokens in either."""

    def compare(self, bags: sparse.csr_array, ours: Rows, theirs: Rows, reader: Reader) -> Scores:
        return jaccards(bags, ours, bags, theirs)


@dataclass(frozen=True)
class Cosine:
    """The cosine of the two documents' token vectors."""

    weights: Literal["tfidf", "tf"] = "tfidf"

    def compare(self, bags: sparse.csr_array, ours: Rows, theirs: Rows, reader: Reader) -> Scores:
        vectors = reader.tf_idf(bags) if self.weights == "tfidf" else bags
        return cosines(vectors, ours, vectors, theirs)


@dataclass(frozen=True)
class Dirichlet:
    """exp(-KL), with `prior` added to the count of every token that either document has."""

    prior: float = 0.5

    def __post_init__(self) -> None:
        check_range(self, "prior", 1e-6, 1_000_000)

    def compare(self, bags: sparse.csr_array, ours: Rows, theirs: Rows, reader: Reader) -> Scores:
        counts, present = bags.data.astype(np.float64), bags.sign()
        lifts = np.log1p(counts / self.prior)  # log of a token's probability over an unseen token's
        vocabulary = (
            np.diff(bags.indptr)[ours] + np.diff(bags.indptr)[theirs] - dots(present, ours, present, theirs)
        )
        our_total, their_total = (
            _sums(bags, counts)[side] + self.prior * vocabulary for side in (ours, theirs)
        )
        own = _sums(bags, (counts + self.prior) * lifts)[ours]
        cross = dots(bags, ours, with_values(bags, lifts), theirs) + self.prior * _sums(bags, lifts)[theirs]
        return np.exp(-((own - cross) / our_total + np.log(their_total / our_total)))


@dataclass(frozen=True)
class Shrinkage:
    """exp(-KL), each model being `weight` parts its document and the rest the whole crawl."""

    weight: float = 0.5

    def __post_init__(self) -> None:
        check_range(self, "weight", 0.001, 0.999)

    def compare(self, bags: sparse.csr_array, ours: Rows, theirs: Rows, reader: Reader) -> Scores:
        seen = (
            self.weight
            * bags.data.astype(np.float64)
            / np.repeat(_sums(bags, bags.data), np.diff(bags.indptr))
        )
        unseen = (1 - self.weight) * reader.background[bags.indices]
        lifts = np.log1p(seen / unseen)
        own = _sums(bags, (seen + unseen) * lifts)[ours]
        cross = dots(with_values(bags, seen), ours, with_values(bags, lifts), theirs)
        return np.exp(-(own - cross - _sums(bags, unseen * lifts)[theirs]))


def _sums(bags: sparse.csr_array, values: Scores) -> Scores:
    """By row, the sum of a value for each entry."""
    return with_values(bags, values).sum(axis=1, dtype=np.float64)
