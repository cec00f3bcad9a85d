"""The searches that SciPy lacks: 64 sources in one pass, Brandes's dependencies, and triangles."""

import numpy as np
from numba import njit

from linker.network.arrays import Floats, Ints

WIDTH = 64  # sources in one pass: the bits of a word


@njit(cache=True, nogil=True)
def search_together(starts: Ints, neighbours: Ints, sources: Ints, by_source: Ints, by_node: Ints) -> None:
    """Search from up to 64 distinct sources, each a bit in every node's word.

    Sets each source's row of `by_source` to the sum and the greatest of its distances. Adds to each node's
    row of `by_node` the sum of its distances from the sources, and the sum of their squares.
    """
    count = len(starts) - 1
    seen = np.zeros(count, np.int64)
    fresh = np.zeros(count, np.int64)  # the sources that reached each node in the last step
    coming = np.zeros(count, np.int64)
    frontier = np.empty(count + 1, np.int32)
    touched = np.empty(count + 1, np.int32)
    reached = np.zeros(WIDTH, np.int64)
    size = len(sources)
    for bit in range(size):
        frontier[bit] = sources[bit]
        seen[sources[bit]] = fresh[sources[bit]] = 1 << bit
    distance = 0
    while size:
        distance += 1
        touches = 0
        for node in frontier[:size]:
            word = fresh[node]
            for other in neighbours[starts[node] : starts[node + 1]]:
                touched[touches] = other  # kept only on the first touch; a branch here costs more
                touches += coming[other] == 0
                coming[other] |= word
        size = 0
        reached[:] = 0
        for node in touched[:touches]:
            word = coming[node] & ~seen[node]
            coming[node] = 0
            if word:
                seen[node] |= word
                fresh[node] = word
                frontier[size] = node
                size += 1
                arrivals = 0
                for bit in range(WIDTH):
                    reached[bit] += (word >> bit) & 1
                    arrivals += (word >> bit) & 1
                by_node[node, 0] += arrivals * distance
                by_node[node, 1] += arrivals * distance * distance
        for bit in range(len(sources)):
            if reached[bit]:
                by_source[bit, 0] += reached[bit] * distance
                by_source[bit, 1] = distance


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
