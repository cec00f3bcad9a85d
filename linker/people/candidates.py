"""Which groups of a block are worth comparing. Each group is in a bounded number of pairs as the smaller."""

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import ranges, starts_of
from linker.blocking import Ints, distinct, unpack
from linker.people.groups import Groups
from linker.people.joining import chains
from linker.people.matrices import Matrix, places_in_group
from linker.vectors import dots, entry_rows

_LARGEST = 6  # every group meets the largest groups of its block
_ALIKE = 6  # and those that share the most with it
_WINDOW = 2
_TOO_COMMON = "entities", "venues", "families", "circles", "colleagues"
_WEIGHTS = {"titles": 5, "named circles": 2, "affiliations": 1}  # any other trait weighs 30


def candidate_pairs(groups: Groups) -> tuple[Ints, Ints]:
    """Pairs of a larger and a smaller group. Of two equals, the earlier counts as the larger."""
    order = np.lexsort((-groups.sizes, groups.blocks))
    blocks = groups.blocks[order]
    pairs = [_with_largest(blocks, _LARGEST // 2), _with_largest(groups.entities[order], _LARGEST)]
    crowded = np.flatnonzero(np.bincount(blocks)[blocks] > _LARGEST // 2 + 1)
    if len(crowded):
        pairs.append(_alike(groups, order[crowded], crowded))
    large, small = (order[side] for side in unpack(distinct(np.concatenate(pairs))))
    allowed = ~_forbidden(groups, large, small)
    return large[allowed], small[allowed]


def _with_largest(keys: Ints, most: int) -> Ints:
    """Each rank with the first `most` ranks that have its key."""
    ranks = np.argsort(keys, kind="stable")
    starts = starts_of(np.bincount(keys))[keys[ranks]]
    met = np.minimum(np.arange(len(keys)) - starts, most)
    return ranks[ranges(starts, met)] << 32 | np.repeat(ranks, met)


def _alike(groups: Groups, rows: Ints, ranks: Ints) -> Ints:
    """Groups with a trait in common are chained, so that a trait of thousands makes no million pairs."""
    pairs, weights = [], []
    for name, matrix in groups.matrices.items():
        if name not in _TOO_COMMON:
            matrix = matrix[rows]
            holders = entry_rows(matrix)
            _, keys, counts = np.unique(
                groups.blocks[rows][holders] << 32 | matrix.indices, return_inverse=True, return_counts=True
            )
            ones, others = chains(keys, np.arange(len(keys)), _WINDOW)
            pairs.append(ranks[holders[ones]] << 32 | ranks[holders[others]])
            weights.append(
                _WEIGHTS.get(name, 30)
                * np.sqrt(np.minimum(matrix.data[ones], matrix.data[others]))
                / counts[keys[ones]]
            )
    packed, places = np.unique(np.concatenate(pairs), return_inverse=True)
    totals = np.round(np.bincount(places, np.concatenate(weights), len(packed)), 4)
    return packed[places_in_group(unpack(packed)[1], totals) < _ALIKE]


def _forbidden(groups: Groups, ones: Ints, others: Ints) -> NDArray[np.bool_]:
    """Whether the two answer a question differently."""
    holders, questions, answers = groups.marks
    if not len(holders):
        return np.zeros(len(ones), np.bool_)
    shared = []
    for keys in questions, questions << 32 | answers:
        columns = np.unique(keys, return_inverse=True)[1]
        held = Matrix(
            (np.ones(len(keys), np.float32), (holders, columns)), shape=(len(groups), len(keys))
        ).sign()
        shared.append(dots(held, ones, held, others))
    return shared[0] > shared[1]
