"""The pairs of a left and a right row that are worth scoring. Each left row is in a bounded number."""

from collections.abc import Iterator
from typing import Protocol, runtime_checkable

import numpy as np
from scipy import sparse

from indexer.store.arrays import ranges
from indexer.workers import Workers
from linker.blocking import Ints, distinct, join, pack, unpack
from linker.kinds import Kind
from linker.matching.columns import MAX_HOLDERS, Column
from linker.matching.lists import Lists
from linker.nearest import nearest
from linker.profiles import Profiles
from linker.split.record_evidence import by_initial_and_surname
from linker.vectors import unit_rows

MAX_NAMESAKES = 12  # right rows of one name that are offered to a left row on the name alone
_CATEGORIES = 2  # columns within whose values the names are searched again
_BY_COLUMNS = 3


@runtime_checkable
class BlocksAcross(Protocol):
    """A kind that finds each name's nearest others, which must then be sought in the other list alone."""

    def block_across(
        self,
        profiles: Profiles,
        asked: Ints,
        offered: Ints,
        groups: tuple[Ints, Ints] | None,
        workers: Workers,
    ) -> tuple[Ints, Ints]: ...


def candidate_pairs(lists: Lists, kind: Kind, name_pairs: Ints, workers: Workers) -> Ints:
    """Packed and sorted. `name_pairs` are packed pairs of names that are wanted besides."""
    found = [np.zeros(0, np.int64)]
    for lefts, rights in _proposals(lists, kind, name_pairs, workers):
        found.append(distinct(pack(lefts, rights + lists.left_rows)))
    return distinct(np.concatenate(found))


def _proposals(lists: Lists, kind: Kind, name_pairs: Ints, workers: Workers) -> Iterator[tuple[Ints, Ints]]:
    """Places in the left list and in the right one."""
    profiles, (asked, offered) = lists.profiles, np.split(lists.name_numbers, [lists.left_rows])
    ones, others = unpack(name_pairs)
    same = np.arange(len(profiles))
    yield _rows_named(
        asked, offered, np.concatenate([same, ones, others]), np.concatenate([same, others, ones])
    )
    if isinstance(kind, BlocksAcross):
        ours, theirs = distinct(asked), distinct(offered)
        ones, others = kind.block_across(profiles, ours, theirs, None, workers)
        yield _rows_named(asked, offered, ours[ones], theirs[others])
        categories = [column for column in lists.columns if column.is_category]
        for column in sorted(categories, key=lambda one: (one.holders**2).sum())[:_CATEGORIES]:
            yield kind.block_across(profiles, asked, offered, (column.left, column.right), workers)
    else:
        pairs = kind.block(profiles)
        yield _rows_named(asked, offered, pairs.canonical, pairs.candidate)
        yield _rows_named(asked, offered, pairs.candidate, pairs.canonical)
    if lists.columns:
        yield from _by_columns(lists.columns, by_initial_and_surname(profiles)[lists.name_numbers])


def _rows_named(asked: Ints, offered: Ints, ones: Ints, others: Ints) -> tuple[Ints, Ints]:
    """For each i, the left rows that have the name `ones[i]` with the right rows that have `others[i]`."""
    pairs, rights = _bearers(offered, others, MAX_NAMESAKES)
    places, lefts = _bearers(asked, ones[pairs], len(asked))
    return lefts, rights[places]


def _bearers(names: Ints, wanted: Ints, most: int) -> tuple[Ints, Ints]:
    """Places in `wanted`, and for each the first few places in `names` that hold the same."""
    order = np.argsort(names, kind="stable")
    starts = np.searchsorted(names[order], wanted)
    sizes = np.minimum(np.searchsorted(names[order], wanted, "right") - starts, most)
    return np.repeat(np.arange(len(wanted)), sizes), order[ranges(starts, sizes)]


def _by_columns(columns: list[Column], groups: Ints) -> Iterator[tuple[Ints, Ints]]:
    """Rows that share a rare value whatever their names, and among many of like name, the most alike."""
    for column in columns:
        yield join(np.where(column.left < 0, -2, column.left), column.right, MAX_HOLDERS)
    size = columns[0].left_rows
    cells = unit_rows(sparse.hstack([unit_rows(one.words)[one.values] for one in columns], format="csr"))
    yield nearest(cells[:size], cells[size:], _BY_COLUMNS, (groups[:size], groups[size:]))[:2]
