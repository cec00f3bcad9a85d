"""From records to a growing graph: two authors are joined from the year of their first joint paper."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from scipy import sparse

from corpora.readers import read_records
from corpora.records import Columns
from indexer.errors import InputError
from linker.network.arrays import Ints
from linker.network.graph import Growth
from linker.network.views import View
from linker.profiles import Profiles, count_columns

MOST_AUTHORS = 1000  # one paper with so many makes half a million links


@dataclass(frozen=True)
class Papers:
    """What every view shares. Each year is a period, and one more holds the records with no year."""

    years: Ints  # those that have a paper, rising
    periods: Ints  # by record
    starts: Ints  # where each record's authorships begin
    max_authors: int  # a paper with more counts for each of its authors, but joins none of them

    @classmethod
    def of(cls, profiles: Profiles, max_authors: int) -> Self:
        authored = np.diff(profiles.authorship_starts) > 0
        years = np.unique(profiles.years[authored & ~np.isnan(profiles.years)])
        periods = np.searchsorted(years, profiles.years)  # NaN sorts last
        return cls(years.astype(np.int64), periods, profiles.authorship_starts, max_authors)

    @property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    def counts(self) -> dict[str, int]:
        return {
            "records": len(self.periods),
            "records_without_authors": int((self.sizes == 0).sum()),
            "records_without_year": int(((self.periods == len(self.years)) & (self.sizes > 0)).sum()),
            "records_over_max_authors": int((self.sizes > self.max_authors).sum()),
        }


def read_papers(records: Any, columns: Columns | None, max_authors: int) -> tuple[Profiles, Papers]:
    if not 2 <= max_authors <= MOST_AUTHORS:
        raise InputError(f"max-authors must be from 2 to {MOST_AUTHORS:,}, not {max_authors}")
    profiles = Profiles(read_records(records, columns))
    if not profiles.names:
        raise InputError("the records name no authors; give their column with --name-field")
    return profiles, Papers.of(profiles, max_authors)


@dataclass(frozen=True)
class Collaboration:
    growth: Growth
    joint_papers: Ints  # by edge
    authors: Ints  # by node: the author's number in the view
    wrote: sparse.csr_array  # (records, nodes): 1 for each authorship


def collaborate(papers: Papers, view: View) -> Collaboration:
    periods = len(papers.years) + 1
    arrival = np.full(len(view.labels), periods)
    np.minimum.at(arrival, view.authors, np.repeat(papers.periods, papers.sizes))
    authors = np.argsort(arrival, kind="stable")
    count = len(authors)
    wrote = count_columns(papers.starts, np.argsort(authors)[view.authors], count).sign()
    keys, born, joint = [], [], []
    for period in range(periods):
        rows = wrote[np.flatnonzero((papers.periods == period) & (papers.sizes <= papers.max_authors))]
        together = sparse.triu(rows.T @ rows, 1).tocoo()
        keys.append(together.row.astype(np.int64) * count + together.col)
        born.append(np.full(together.nnz, period))
        joint.append(together.data)
    pairs, first, edge = np.unique(np.concatenate(keys), return_index=True, return_inverse=True)
    growth = Growth(
        nodes=np.bincount(arrival, minlength=periods).cumsum(),
        edges=np.column_stack(np.divmod(pairs, count)).astype(np.int32),
        born=np.concatenate(born)[first],
    )
    return Collaboration(growth, np.bincount(edge, np.concatenate(joint)).astype(np.int64), authors, wrote)
