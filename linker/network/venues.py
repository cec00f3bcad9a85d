"""Venues related by the Jaccard overlap of their authors, and the hierarchy which that gives."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.cluster import hierarchy
from scipy.spatial.distance import squareform

from linker.network.arrays import Floats, Ints
from linker.network.series import number_venues
from linker.profiles import Profiles

MOST_COMPARED = 1000


@dataclass(frozen=True)
class Venues:
    """Numbered from the largest."""

    names: list[str]
    papers: Ints
    published: sparse.csr_array  # (venues, records)
    compared: int  # how many are large enough to compare: two tiny venues overlap by chance

    @classmethod
    def of(cls, profiles: Profiles, by_series: bool) -> Self:
        given = [record.fields.get("venue", "") if record.authorships else "" for record in profiles.records]
        venue, names = number_venues(given, by_series)
        records = np.flatnonzero(venue >= 0)
        papers = np.bincount(venue[records], minlength=len(names))
        order = sorted(range(len(names)), key=lambda number: (-papers[number], names[number]))
        entries = np.ones(len(records), np.float32), (np.argsort(order)[venue[records]], records)
        published = sparse.csr_array(entries, shape=(len(names), len(given)))
        compared = int((papers * MOST_COMPARED >= len(records)).sum())
        return cls([names[number] for number in order], papers[order], published, compared)


def relate_venues(venues: Venues, wrote: sparse.csr_array) -> dict[str, pa.Table]:
    authors = (venues.published @ wrote).sign()
    counts = np.diff(authors.indptr).astype(np.int64)
    large, sizes = authors[: venues.compared], counts[: venues.compared]
    shared = (large @ large.T).toarray().astype(np.int64)
    jaccard = shared / (sizes[:, None] + sizes - shared)
    one, other = np.nonzero(np.triu(shared, 1))
    order = np.argsort(-jaccard[one, other], kind="stable")
    one, other = one[order], other[order]
    names = pa.array(venues.names, pa.string())
    return {
        "venues": pa.table({"venue": names, "papers": venues.papers, "authors": counts}),
        "venue-pairs": pa.table(
            {
                "venue_a": names.take(one),
                "venue_b": names.take(other),
                "shared_authors": shared[one, other],
                "jaccard": jaccard[one, other],
            }
        ),
        "venue-hierarchy": _hierarchy(venues.names[: venues.compared], jaccard),
    }


def overlaps(names: list[str], pairs: pa.Table) -> Floats:
    """The Jaccard matrix of some venues, from the table of pairs."""
    one, other = pair_numbers(names, pairs)
    jaccard = np.eye(len(names))
    among = (one >= 0) & (other >= 0)
    jaccard[one[among], other[among]] = pairs["jaccard"].to_numpy()[among]
    return np.maximum(jaccard, jaccard.T)


def pair_numbers(names: list[str], pairs: pa.Table) -> tuple[Ints, Ints]:
    """Where each pair's venues stand in `names`, or -1."""
    one, other = (
        pc.index_in(pairs[side], pa.array(names, pa.string())).fill_null(-1).to_numpy()
        for side in ("venue_a", "venue_b")
    )
    return one, other


def link_venues(jaccard: Floats) -> Floats:
    """Average linkage, in SciPy's form."""
    if len(jaccard) < 2:
        return np.empty((0, 4))
    return np.asarray(hierarchy.linkage(squareform(1 - jaccard, checks=False), "average"))


def _hierarchy(names: list[str], jaccard: Floats) -> pa.Table:
    """A row for each venue and each group, with the group that it joins and the mean overlap there."""
    merges = link_venues(jaccard)
    count = len(names) + len(merges)
    parents, overlap = np.full(count, -1), np.full(count, np.nan)
    for side in merges[:, :2].T.astype(int):
        parents[side], overlap[side] = np.arange(len(names), count), 1 - merges[:, 2]
    return pa.table(
        {
            "node": np.arange(count),
            "venue": pa.array([*names, *[None] * len(merges)], pa.string()),
            "venues": np.r_[np.ones(len(names)), merges[:, 3]].astype(np.int64),
            "parent": pa.array(parents, mask=parents < 0),
            "jaccard": pa.array(overlap, from_pandas=True),
        }
    )
