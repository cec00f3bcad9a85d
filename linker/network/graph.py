"""A graph that grows period by period, with its components and clustering."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

import numpy as np
from scipy.sparse import csgraph, csr_array

from linker.network.arrays import Floats, Ints
from linker.network.searches import count_triangles

Graph: TypeAlias = csr_array  # symmetric, with nothing on the diagonal


@dataclass(frozen=True)
class Growth:
    """Nodes are numbered as they arrive, so each period's nodes are the first so many."""

    nodes: Ints  # how many there are by the end of each period
    edges: Ints  # (edges, 2), each pair once
    born: Ints  # the period in which each edge appears

    def until(self, period: int) -> Graph:
        """The graph at the end of a period."""
        count = self.nodes[period]
        rows = self._dated[:count]
        rows.data = (rows.data <= period + 1).astype(np.int32)
        rows.eliminate_zeros()
        return csr_array((rows.data, rows.indices, rows.indptr), shape=(count, count))

    @cached_property
    def _dated(self) -> Graph:
        return graph_of(self.edges, int(self.nodes[-1]), self.born + 1)


def graph_of(edges: Ints, nodes: int, values: Ints | None = None) -> Graph:
    values = np.ones(len(edges), np.int32) if values is None else values.astype(np.int32)
    one_way = csr_array((values, tuple(edges.astype(np.int32).T)), shape=(nodes, nodes))
    return one_way + one_way.T


def degrees(graph: Graph) -> Ints:
    return np.diff(graph.indptr).astype(np.int64)


def components(graph: Graph) -> tuple[Ints, Ints]:
    """The components' sizes, largest first, and the largest one's nodes. A tie goes to the oldest.

    The nodes come breadth first from the best connected, which keeps neighbours near each other in memory.
    """
    # In a symmetric graph the strong components are the components, and need no transposed copy.
    _, labels = csgraph.connected_components(graph, connection="strong")
    sizes = np.bincount(labels)
    giant = labels[np.argmax(sizes[labels])]
    hub = np.argmax(np.where(labels == giant, degrees(graph), -1))
    return np.sort(sizes)[::-1], csgraph.breadth_first_order(graph, hub, return_predecessors=False)


def subgraph(graph: Graph, component: Ints) -> Graph:
    """A whole component, renumbered in the order given."""
    number = np.empty(graph.shape[0], np.int32)
    number[component] = np.arange(len(component))
    rows = graph[component]
    return csr_array((rows.data, number[rows.indices], rows.indptr), shape=(len(component),) * 2)


def clustering(graph: Graph) -> Floats:
    """For each node, the share of its pairs of neighbours that are joined; 0 with fewer than two."""
    degree = degrees(graph)
    rank = degree * len(degree) + np.arange(len(degree))
    # Each edge once, towards the higher degree, so that a hub costs no more than its edges.
    upward = np.repeat(rank, degree) < rank[graph.indices]
    starts = np.r_[0, np.cumsum(upward)][graph.indptr]
    triangles = count_triangles(starts.astype(np.uint32), graph.indices[upward].astype(np.uint32))
    return 2 * triangles / np.maximum(degree * (degree - 1), 1)
