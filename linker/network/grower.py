"""The compiled loop that grows a model network, at a constant cost for each link.

A link has two halves, numbered 2e and 2e + 1. `ends` gives the node at each half. Each node lists its
halves in a slice of `pool`, which moves to one twice the size when it is full.
"""

from typing import NamedTuple

import numpy as np
from numba import njit

from linker.network.arrays import Ints

WALKS = 16  # two-step walks from which a nearby target is drawn
TRIES = 8  # draws for one link, before it is given up because each target was already a neighbour
START, DEGREE, ROOM = range(3)


class Lists(NamedTuple):
    ends: Ints  # by half: its node
    place: Ints  # by half: where it stands in its node's slice
    slices: Ints  # by node: START, DEGREE, ROOM
    pool: Ints
    used: Ints  # nodes, halves, and places in the pool


def empty_lists(nodes: int, links: int) -> Lists:
    """Room for so many nodes, and links added or moved. Slices, old and new, take 4 places a half."""
    ends, place = np.zeros((2, 2 * links), np.int32)
    pool = np.zeros(8 * links + 4 * nodes, np.int32)
    return Lists(ends, place, np.zeros((nodes, 3), np.int32), pool, np.zeros(3, np.int64))


@njit(cache=True, nogil=True)
def grow(lists: Lists, kinds: Ints, counts: Ints, locality: float, seed: int) -> None:
    """Apply events: each adds a node with links (kind 0), adds links (1) or moves links (2)."""
    np.random.seed(seed)
    slices, pool, used = lists.slices, lists.pool, lists.used
    for event in range(len(kinds)):
        kind, nodes = kinds[event], used[0]
        for _link in range(counts[event] if nodes else 0):
            source = nodes if kind == 0 else _below(nodes)
            degree = slices[source, DEGREE]
            if kind == 2 and degree == 0:
                continue
            near = kind != 2 and degree > 0 and np.random.random() < locality
            for attempt in range(TRIES):
                # With nobody new nearby, the last draws are from the whole network.
                target = _nearby(lists, source) if near and attempt < TRIES // 2 else _anywhere(lists)
                if target == source or _joined(lists, source, target):
                    continue
                if kind == 2:
                    half = pool[slices[source, START] + _below(degree)] ^ 1
                    _detach(lists, half)
                    _attach(lists, half, target)
                else:
                    _attach(lists, used[1], source)
                    _attach(lists, used[1] + 1, target)
                    used[1] += 2
                break
        used[0] += kind == 0


@njit(inline="always")
def _below(limit: int) -> int:
    return int(np.random.random() * limit)


@njit(inline="always")
def _anywhere(lists: Lists) -> int:
    """A node, with probability proportional to its degree plus one."""
    drawn = _below(lists.used[0] + lists.used[1])
    return drawn if drawn < lists.used[0] else lists.ends[drawn - lists.used[0]]


@njit(inline="always")
def _step(lists: Lists, node: int) -> int:
    return lists.ends[lists.pool[lists.slices[node, START] + _below(lists.slices[node, DEGREE])] ^ 1]


@njit(inline="always")
def _nearby(lists: Lists, source: int) -> int:
    """The end of one of a few two-step walks, preferring a high degree."""
    chosen, total = source, 0.0
    for _ in range(WALKS):
        middle = _step(lists, source)
        end = _step(lists, middle)
        if end == source or _joined(lists, source, end):
            continue
        # The middle's degree undoes the walk's own bias towards paths through quiet nodes.
        weight = lists.slices[middle, DEGREE] * (lists.slices[end, DEGREE] + 1.0)
        total += weight
        if np.random.random() * total < weight:
            chosen = end
    return chosen


@njit(inline="always")
def _joined(lists: Lists, one: int, other: int) -> bool:
    if lists.slices[one, DEGREE] > lists.slices[other, DEGREE]:
        one, other = other, one
    start = lists.slices[one, START]
    found = False
    for at in range(start, start + lists.slices[one, DEGREE]):
        found |= lists.ends[lists.pool[at] ^ 1] == other
    return found


@njit(inline="always")
def _attach(lists: Lists, half: int, node: int) -> None:
    ends, place, slices, pool, used = lists
    degree = slices[node, DEGREE]
    if degree == slices[node, ROOM]:
        for at in range(degree):
            pool[used[2] + at] = pool[slices[node, START] + at]
        slices[node, START], slices[node, ROOM] = used[2], max(2 * degree, 4)
        used[2] += slices[node, ROOM]
    pool[slices[node, START] + degree] = half
    ends[half], place[half] = node, degree
    slices[node, DEGREE] += 1


@njit(inline="always")
def _detach(lists: Lists, half: int) -> None:
    ends, place, slices, pool, _ = lists
    node = ends[half]
    slices[node, DEGREE] -= 1
    last = pool[slices[node, START] + slices[node, DEGREE]]
    pool[slices[node, START] + place[half]] = last
    place[last] = place[half]
