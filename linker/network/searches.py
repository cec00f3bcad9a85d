"""The searches that SciPy lacks: 64 sources in one pass, Brandes's dependencies, and triangles."""

import numpy as np
from numba import njit

from linker.network.arrays import Floats, Ints

WIDTH = 64  # sources in one pass of distances: the bits of a word
WIDE_FRONTIER = 8  # a frontier is wide from one node in so many


@njit(cache=True, nogil=True)
def _spread(
    starts: Ints,
    neighbours: Ints,
    frontier: Ints,
    everyone: int,
    seen: Ints,
    coming: Ints,
    nodes: Ints,
    words: Ints,
) -> int:
    """One step on. Fills `nodes` and `words` with who is newly reached and by whom; says how many."""
    touches = 0
    if len(frontier) * WIDE_FRONTIER > len(seen):  # unfinished nodes ask their neighbours
        for node in range(len(seen)):
            if seen[node] != everyone:
                word = 0
                for edge in range(np.uint64(starts[node]), np.uint64(starts[node + 1])):
                    word |= seen[neighbours[edge]]
                coming[node], nodes[touches] = word, node
                touches += 1
    else:
        for node in frontier:
            for other in neighbours[starts[node] : starts[node + 1]]:
                nodes[touches] = other  # kept only on the first touch; a branch here costs more
                touches += coming[other] == 0
                coming[other] |= seen[node]
    found = 0
    for node in nodes[:touches]:
        word = coming[node] & ~seen[node]
        seen[node] |= word
        coming[node] = 0
        nodes[found], words[found] = node, word
        found += word != 0
    return found


@njit(cache=True, nogil=True)
def search_together(starts: Ints, neighbours: Ints, sources: Ints, by_source: Ints, by_node: Ints) -> None:
    """Search from up to `WIDTH` distinct sources, each a bit in every node's word.

    Sets each source's row of `by_source` to the sum and the greatest of its distances. Adds to each node's
    row of `by_node` the sum of its distances from the sources, and the sum of their squares.
    """
    count = len(starts) - 1
    seen, coming = np.zeros(count, np.int64), np.zeros(count, np.int64)
    words = np.empty(count + 1, np.int64)
    frontier, nodes = np.empty(count + 1, np.uint32), np.empty(count + 1, np.uint32)
    reached = np.zeros(WIDTH, np.int64)
    size, distance, everyone = len(sources), 0, 0
    for bit in range(size):
        frontier[bit], seen[sources[bit]] = sources[bit], 1 << bit
        everyone |= 1 << bit
    while size:
        size = _spread(starts, neighbours, frontier[:size], everyone, seen, coming, nodes, words)
        distance += 1
        reached[:] = 0
        for at in range(size):
            word, arrivals = words[at], 0
            for bit in range(WIDTH):
                reached[bit] += (word >> bit) & 1
                arrivals += (word >> bit) & 1
            by_node[nodes[at], 0] += arrivals * distance
            by_node[nodes[at], 1] += arrivals * distance * distance
        for bit in range(len(sources)):
            if reached[bit]:
                by_source[bit, 0] += reached[bit] * distance
                by_source[bit, 1] = distance
        frontier, nodes = nodes, frontier


@njit(cache=True, nogil=True)
def add_dependencies(starts: Ints, neighbours: Ints, sources: Ints, sums: Floats, squares: Floats) -> None:
    """Add, for each source, how many of its shortest paths to other nodes pass through each node."""
    count = len(starts) - 1
    order = np.empty(count, np.int32)
    onward = np.empty(len(neighbours) + 1, np.int32)  # each visited node's neighbours one step further out
    bounds = np.zeros(count + 1, np.int64)  # where each visit's part of `onward` begins
    credit = np.empty(count)  # (1 + dependency) / paths
    for source in sources:
        distance = np.full(count, -1, np.int32)
        paths = np.zeros(count)
        order[0], distance[source], paths[source] = source, 0, 1.0
        found, kept = 1, 0
        for visit in range(count):  # the graph is connected
            node = order[visit]
            further = distance[node] + 1
            for other in neighbours[starts[node] : starts[node + 1]]:
                if distance[other] < 0:
                    distance[other] = further
                    order[found] = other
                    found += 1
                onward[kept] = other
                kept += distance[other] == further
            bounds[visit + 1] = kept
            for other in onward[bounds[visit] : kept]:
                paths[other] += paths[node]
        for visit in range(count - 1, 0, -1):
            node = order[visit]
            beyond = 0.0
            for other in onward[bounds[visit] : bounds[visit + 1]]:
                beyond += credit[other]
            credit[node] = 1 / paths[node] + beyond
            sums[node] += paths[node] * beyond
            squares[node] += (paths[node] * beyond) ** 2


@njit(cache=True, nogil=True)
def count_triangles(starts: Ints, neighbours: Ints) -> Ints:
    """By node, in a graph whose edges point one way and make no cycle."""
    count = len(starts) - 1
    triangles = np.zeros(count, np.int64)
    marked_by = np.full(count, -1, np.int32)
    for low in range(count):
        above = neighbours[starts[low] : starts[low + 1]]
        for middle in above:
            marked_by[middle] = low
        for middle in above:
            for high in neighbours[starts[middle] : starts[middle + 1]]:
                if marked_by[high] == low:
                    triangles[low] += 1
                    triangles[middle] += 1
                    triangles[high] += 1
    return triangles
