"""Virtual documents: the nine ways to make one bag of words from a query's top pages (thesis Table 3.2)."""

from dataclasses import dataclass, fields
from typing import ClassVar, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.store.arrays import ranges, starts_of
from linker.methods.checks import check_range
from linker.methods.overlap import count_results
from linker.methods.reading import Reader, where
from linker.profiles import Counts, Profiles, count_columns
from linker.vectors import Rows, cosines, dots

Bags: TypeAlias = sparse.csr_array


class Results(NamedTuple):
    """A row for each document to be made."""

    pages: NDArray[np.int32]  # the top k, best first; -1 where there is none
    queries: list[tuple[str, str]]
    names: Rows
    profiles: Profiles


@dataclass(frozen=True)
class Document:
    by_pages_alone: ClassVar[bool] = True  # whether queries with the same top pages get the same document

    def __post_init__(self) -> None:
        for option in fields(self):
            if option.type is int:
                check_range(self, option.name, 1, 1_000_000)

    def make(self, results: Results, reader: Reader) -> Bags:
        raise NotImplementedError


def _read(pages: NDArray[np.int32], reader: Reader) -> tuple[sparse.csr_array, Bags]:
    """(results, distinct pages), with 1 where a result has the page; and those pages' bags."""
    distinct = np.unique(pages[pages >= 0])
    places = np.where(pages >= 0, np.searchsorted(distinct, pages), -1)
    return count_results(places, len(distinct)), reader.pages(distinct)


def _joined(pages: NDArray[np.int32], reader: Reader) -> Bags:
    has, bags = _read(pages, reader)
    return has @ bags


def _common(has: sparse.csr_array, bags: Bags, p: int) -> Bags:
    holders = has @ bags.sign()
    return (has @ bags).multiply(where(holders, holders.data >= p).sign()).tocsr()


@dataclass(frozen=True)
class WholePages(Document):
    """D(m): the top `m` pages, joined."""

    m: int = 3

    def make(self, results: Results, reader: Reader) -> Bags:
        return _joined(results.pages[:, : self.m], reader)


@dataclass(frozen=True)
class ClosestPages(Document):
    """D(sim,m): the `m` of the top k pages that are most like the text of the name's own records."""

    m: int = 3
    by_pages_alone: ClassVar[bool] = False

    def make(self, results: Results, reader: Reader) -> Bags:
        profiles, pages = results.profiles, results.pages
        distinct, (rows, ranks) = np.unique(pages[pages >= 0]), np.nonzero(pages >= 0)
        counted = (profiles.tokens(field) for field in [*profiles.fields, "coauthors"])
        own = [reader.adopt(Counts(matrix[results.names], labels)) for matrix, labels in counted]
        read = reader.tf_idf(reader.pages(distinct))
        contents = reader.tf_idf(reader.summed(own))
        likeness = np.full(pages.shape, -1.0)
        places = np.searchsorted(distinct, pages[rows, ranks])
        likeness[rows, ranks] = np.nan_to_num(cosines(read, places, contents, rows)).round(6)
        closest = np.argsort(-likeness, axis=1, kind="stable")[:, : self.m]
        return _joined(np.take_along_axis(pages, closest, axis=1), reader)


@dataclass(frozen=True)
class FirstPageTokens(Document):
    """T(1,n): the `n` tokens of highest tf*idf in the top page."""

    n: int = 100

    def make(self, results: Results, reader: Reader) -> Bags:
        has, bags = _read(results.pages[:, :1], reader)
        return has @ reader.heaviest(bags, self.n)


@dataclass(frozen=True)
class PooledTokens(Document):
    """T(all,n): the `n` tokens of highest tf*idf in the top k pages taken together."""

    n: int = 1000

    def make(self, results: Results, reader: Reader) -> Bags:
        return reader.heaviest(_joined(results.pages, reader), self.n)


@dataclass(frozen=True)
class EachPageTokens(Document):
    """T(each,n): the `n` tokens of highest tf*idf from each of the top k pages."""

    n: int = 100

    def make(self, results: Results, reader: Reader) -> Bags:
        has, bags = _read(results.pages, reader)
        return has @ reader.heaviest(bags, self.n)


@dataclass(frozen=True)
class CommonTokens(Document):
    """T(common,p): the tokens that are in at least `p` of the top k pages."""

    p: int = 2

    def make(self, results: Results, reader: Reader) -> Bags:
        return _common(*_read(results.pages, reader), self.p)


@dataclass(frozen=True)
class CommonTopTokens(Document):
    """T(common,p,n): the tokens among the `n` of highest tf*idf in at least `p` of the top k pages."""

    p: int = 2
    n: int = 50

    def make(self, results: Results, reader: Reader) -> Bags:
        has, bags = _read(results.pages, reader)
        return _common(has, reader.heaviest(bags, self.n), self.p)


@dataclass(frozen=True)
class Sentences(Document):
    """S(m,n): the sentences of the top `m` pages that hold one of their `n` tokens of highest tf*idf."""

    m: int = 3
    n: int = 100

    def make(self, results: Results, reader: Reader) -> Bags:
        pages = results.pages[:, : self.m]
        has, bags = _read(pages, reader)
        sentences, counts = reader.sentences(np.unique(pages[pages >= 0]))
        top = reader.widened(reader.heaviest(has @ bags, self.n))
        sizes = np.array(counts, np.int64)[has.indices]
        numbers = ranges(starts_of(counts)[has.indices], sizes)  # each result's sentences, end to end
        offered = count_columns(starts_of(sizes)[has.indptr], numbers, sentences.shape[0])
        rows = np.repeat(np.arange(len(pages)), np.diff(offered.indptr))
        return where(offered, dots(top, rows, sentences, offered.indices.astype(np.int64)) > 0) @ sentences


@dataclass(frozen=True)
class Snippets(Document):
    """Snippet(m): the snippets of the top `m` pages, joined."""

    m: int = 3
    by_pages_alone: ClassVar[bool] = False

    def make(self, results: Results, reader: Reader) -> Bags:
        tops = zip(results.pages[:, : self.m].tolist(), results.queries, strict=True)
        asked = [[(page, query) for page in pages if page >= 0] for pages, query in tops]
        snippets = reader.snippets(one for row in asked for one in row)
        return reader.bags(" ".join(snippets[one] for one in row) for row in asked)
