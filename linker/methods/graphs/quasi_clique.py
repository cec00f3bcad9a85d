"""distQC: two names are alike when their contexts share a large, closely knit group (thesis §4.2.3)."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numba import njit
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import SearchEngine
from linker.methods.base import Pairs, Scores
from linker.methods.checks import check_range
from linker.methods.graphs.context import context_graphs
from linker.methods.graphs.search import MAX_NODES, largest_quasi_clique
from linker.methods.items import Unit
from linker.profiles import COAUTHORS
from linker.vectors import Rows

Lists = tuple[Rows, Rows]  # a sparse matrix's row starts and columns


@dataclass(frozen=True)
class QuasiClique:
    """The size of the largest `gamma`-quasi-clique common to both context graphs; 0 if under `size` nodes.

    The two centres count as one node. With `superimpose`, edges come from all the records and not only
    from the name's own. The search of one pair stops after `steps` branches.
    """

    field: str = COAUTHORS
    unit: Unit = "auto"
    gamma: float = 0.3
    size: int = 2
    superimpose: bool = True
    strength: float = 0.0
    steps: int = 1000

    symmetric: ClassVar[bool] = True
    needs_web: ClassVar[bool] = False

    def __post_init__(self) -> None:
        check_range(self, "gamma", 0.01, 1)
        check_range(self, "size", 2, MAX_NODES + 1)
        check_range(self, "strength", 0, 1)
        check_range(self, "steps", 0, 10_000_000)

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        graphs = context_graphs(pairs.profiles, self.field, self.unit)
        nodes, ours, theirs = _lists(graphs.nodes), pairs.canonical, pairs.candidate
        wanted = np.zeros(graphs.nodes.shape[1], np.bool_)
        if self.superimpose:
            _mark_shared(nodes, ours, theirs, wanted)
        edges = _lists(graphs.base(wanted, self.strength)), _lists(graphs.own_groups), _lists(graphs.groups)
        sizes = _search_pairs(nodes, ours, theirs, *edges, self.superimpose, float(self.gamma), self.steps)
        has_context = np.diff(graphs.nodes.indptr) > 0
        return np.where(has_context[ours] & has_context[theirs], sizes * (sizes >= self.size), np.nan)


def _lists(matrix: sparse.csr_array) -> Lists:
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int64)


@njit(cache=True, nogil=True)
def _row(lists: Lists, row: int) -> Rows:
    return lists[1][lists[0][row] : lists[0][row + 1]]


@njit(cache=True, nogil=True)
def _place(ordered: Rows, value: int) -> int:
    """Where the value is, or -1."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if ordered[middle] < value else (low, middle)
    return low if low < len(ordered) and ordered[low] == value else -1


@njit(cache=True, nogil=True)
def _shared(nodes: Lists, one: int, other: int, room: Rows) -> Rows:
    """The rarest nodes that both contexts have, as many as fit in `room`."""
    fewer, more = _row(nodes, one), _row(nodes, other)
    if len(fewer) > len(more):
        fewer, more = more, fewer
    count = 0
    for node in fewer:
        if count < len(room) and _place(more, node) >= 0:
            room[count] = node
            count += 1
    return room[:count]


@njit(cache=True, nogil=True)
def _mark_shared(nodes: Lists, ours: Rows, theirs: Rows, wanted: NDArray[np.bool_]) -> None:
    room = np.empty(MAX_NODES, np.int64)
    for pair in range(len(ours)):
        for node in _shared(nodes, ours[pair], theirs[pair], room):
            wanted[node] = True


@njit(cache=True, nogil=True)
def _base_edges(shared: Rows, base: Lists) -> Rows:
    neighbours = np.zeros(len(shared), np.int64)
    for one in range(len(shared)):
        joined = _row(base, shared[one])
        for other in range(one + 1, len(shared)):
            if _place(joined, shared[other]) >= 0:
                neighbours[one] |= 1 << other
                neighbours[other] |= 1 << one
    return neighbours


@njit(cache=True, nogil=True)
def _own_edges(shared: Rows, own_groups: Rows, groups: Lists) -> Rows:
    neighbours = np.zeros(len(shared), np.int64)
    for group in own_groups:
        members = 0
        for node in _row(groups, group):
            found = _place(shared, node)
            if found >= 0:
                members |= 1 << found
        for place in range(len(shared)):
            if members >> place & 1:
                neighbours[place] |= members & ~(1 << place)
    return neighbours


@njit(cache=True, nogil=True)
def _search_pairs(
    nodes: Lists,
    ours: Rows,
    theirs: Rows,
    base: Lists,
    own_groups: Lists,
    groups: Lists,
    superimpose: bool,
    gamma: float,
    steps: int,
) -> Rows:
    """The common graph has the nodes and edges that both have, and so every base edge between its nodes."""
    sizes, room = np.empty(len(ours), np.int64), np.empty(MAX_NODES, np.int64)
    for pair in range(len(ours)):
        shared = _shared(nodes, ours[pair], theirs[pair], room)
        sizes[pair] = len(shared) + 1
        if len(shared) > 1:
            neighbours = _own_edges(shared, _row(own_groups, ours[pair]), groups)
            theirs_too = _own_edges(shared, _row(own_groups, theirs[pair]), groups)
            in_base = _base_edges(shared, base) if superimpose else np.zeros(len(shared), np.int64)
            for place in range(len(shared)):
                neighbours[place] = neighbours[place] & theirs_too[place] | in_base[place]
            sizes[pair] = largest_quasi_clique(neighbours, gamma, steps)
    return sizes
