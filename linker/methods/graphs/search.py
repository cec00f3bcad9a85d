"""The largest quasi-clique of a small graph whose centre is joined to every other node.

A set of n nodes is a γ-quasi-clique if it is connected and each node has at least γ(n - 1) neighbours in it.
Adding the centre to one leaves it one, so the largest holds the centre, and is connected through it. Sets of
the other nodes are the bits of one integer.
"""

import numpy as np
from numba import njit
from numpy.typing import NDArray

MAX_NODES = 63  # besides the centre

_SLACK = 1e-9  # 0.28 × 25 is a little over 7 in floating point


@njit(cache=True, nogil=True)
def _count(nodes: int) -> int:
    count = 0
    while nodes:  # compiles to one instruction
        nodes &= nodes - 1
        count += 1
    return count


@njit(cache=True, nogil=True)
def _weakest(neighbours: NDArray[np.int64], among: int, kept: int) -> tuple[int, int]:
    """The node of `among` with the fewest neighbours in `kept`, and their number with the centre."""
    weakest, least = -1, MAX_NODES + 2
    for node in range(len(neighbours)):
        if among >> node & 1 and _count(neighbours[node] & kept) + 1 < least:
            weakest, least = node, _count(neighbours[node] & kept) + 1
    return weakest, least


@njit(cache=True, nogil=True)
def largest_quasi_clique(neighbours: NDArray[np.int64], gamma: float, steps: int) -> int:
    """Its number of nodes, with the centre. After `steps` branches, the largest that was found.

    Each branch drops a weak node or fixes it for good. Dropping comes first, so the first descent is the
    greedy answer; it is always finished.
    """
    stack = [((1 << len(neighbours)) - 1, 0)]  # the nodes still in, and those of them that must stay
    best = 0  # without the centre
    steps += len(neighbours)
    while stack and steps >= 0:
        steps -= 1
        kept, fixed = stack.pop()
        node, degree = _weakest(neighbours, kept, kept)
        while kept and degree + _SLACK < gamma * (best + 1):
            kept &= ~(1 << node)
            node, degree = _weakest(neighbours, kept, kept)
        if fixed & ~kept or _count(kept) <= best:
            continue
        if degree + _SLACK >= gamma * _count(kept):
            best = _count(kept)
            continue
        if not _can_stay(neighbours, kept, fixed, gamma):
            continue
        if fixed >> node & 1:  # it can only be satisfied by dropping a node that it is not joined to
            node, _ = _weakest(neighbours, kept & ~fixed & ~neighbours[node], kept)
        stack.append((kept, fixed | 1 << node))
        stack.append((kept & ~(1 << node), fixed))
    return best + 1


@njit(cache=True, nogil=True)
def _can_stay(neighbours: NDArray[np.int64], kept: int, fixed: int, gamma: float) -> bool:
    """Whether each fixed node would have enough neighbours if all its loose non-neighbours went."""
    for node in range(len(neighbours)):
        joined = neighbours[node] & kept
        if fixed >> node & 1 and _count(joined) + 1 + _SLACK < gamma * _count(joined | fixed):
            return False
    return True
