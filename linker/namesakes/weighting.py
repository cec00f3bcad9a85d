"""The third stage: from counts to a similarity between 0 and 1 for each pair of pages."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from rapidfuzz.distance import JaroWinkler
from rapidfuzz.process import cdist
from scipy import sparse

from linker.methods.checks import check_range
from linker.namesakes.bags import Bag
from linker.namesakes.matrices import Square, cosines, page_counts, products
from linker.vectors import with_values

_WORDS_AT_ONCE = 1000


class Weighting(Protocol):
    def compare(self, bag: Bag) -> Square: ...


@dataclass(frozen=True)
class TfIdf:
    """The cosine of count × log(pages / pages with the feature). With `sublinear`, 1 + log(count)."""

    sublinear: bool = False

    def compare(self, bag: Bag) -> Square:
        return cosines(self.weigh(bag.counts))

    def weigh(self, counts: sparse.csr_array) -> sparse.csr_array:
        """Rows of length 1, or 0."""
        amounts = 1 + np.log(counts.data) if self.sublinear else counts.data
        weights = amounts * np.log(counts.shape[0] / page_counts(counts)[counts.indices])
        lengths = np.sqrt(with_values(counts, weights**2).sum(axis=1))
        return with_values(counts, weights / np.maximum(lengths, 1e-9).repeat(np.diff(counts.indptr)))


@dataclass(frozen=True)
class SoftTfIdf:
    """TF-IDF in which a word also matches the other page's closest, if Jaro-Winkler reaches `closeness`.

    Only words with the same first letter are compared. The two directions are averaged.
    """

    closeness: float = 0.9

    def __post_init__(self) -> None:
        check_range(self, "closeness", 0.8, 1)

    def compare(self, bag: Bag) -> Square:
        weights = TfIdf().weigh(bag.counts)
        entries = weights.tocoo()
        close = self._close_words(bag)[entries.col].tocoo()  # the words that each entry can stand for
        cells = entries.row[close.row].astype(np.int64) * weights.shape[1] + close.col
        order = np.lexsort((-entries.data[close.row], -close.data, cells))
        best = order[np.diff(cells[order], prepend=-1) > 0]
        values = entries.data[close.row[best]] * close.data[best]
        offered = sparse.csr_array((values, (entries.row[close.row[best]], close.col[best])), weights.shape)
        one_way = (weights @ offered.T).toarray()
        return np.asarray(np.minimum((one_way + one_way.T) / 2, 1))

    def _close_words(self, bag: Bag) -> sparse.csr_array:
        labels, blocks = bag.labels(), defaultdict(list)
        for column in np.flatnonzero(page_counts(bag.counts)).tolist():
            blocks[labels[column][:1]].append(column)
        found = [(np.zeros(0, np.float32), np.zeros(0, np.int64), np.zeros(0, np.int64))]
        for block in blocks.values():
            words, columns = [labels[column] for column in block], np.array(block)
            for start in range(0, len(block), _WORDS_AT_ONCE):
                some = words[start : start + _WORDS_AT_ONCE]
                scores = cdist(some, words, scorer=JaroWinkler.similarity, score_cutoff=self.closeness)
                ours, theirs = np.nonzero(scores)
                found.append((scores[ours, theirs], columns[start + ours], columns[theirs]))
        scores, ours, theirs = map(np.concatenate, zip(*found, strict=True))
        return sparse.csr_array((scores, (ours, theirs)), (len(labels), len(labels)))


@dataclass(frozen=True)
class Lsa:
    """Latent semantic analysis: the cosine along the strongest singular vectors of the TF-IDF matrix."""

    dimensions: int = 30

    def __post_init__(self) -> None:
        check_range(self, "dimensions", 1, 10_000)

    def compare(self, bag: Bag) -> Square:
        strengths, axes = np.linalg.eigh(products(TfIdf().weigh(bag.counts)).astype(np.float64))
        places = (axes * np.sqrt(np.maximum(strengths, 0)))[:, -self.dimensions :]
        return np.maximum(cosines(np.where(abs(places) > 1e-6, places, 0)), 0)


@dataclass(frozen=True)
class Lda:
    """Latent Dirichlet allocation: the cosine of two pages' mixtures of topics."""

    topics: int = 5
    seed: int = 0

    def __post_init__(self) -> None:
        check_range(self, "topics", 2, 1000)
        check_range(self, "seed", 0, 2**32 - 1)

    def compare(self, bag: Bag) -> Square:
        from sklearn.decomposition import LatentDirichletAllocation

        shared = bag.counts[:, page_counts(bag.counts) > 1]
        if not shared.nnz:
            return np.eye(shared.shape[0])
        model = LatentDirichletAllocation(
            self.topics, max_iter=5, max_doc_update_iter=20, random_state=self.seed
        )
        return cosines(model.fit_transform(shared) * (shared.sum(axis=1) > 0)[:, None])
