"""A reviewer's decisions, in terms of the rows of two lists."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from indexer.errors import InputError
from linker.blocking import Ints
from linker.matching.lists import Lists
from linker.review.decisions import Decisions


class Reviewed(NamedTuple):
    accepted: Ints  # packed pairs of rows
    rejected: Ints
    unmatched: Ints  # left rows that have no match at all
    used: int  # how many decisions name rows that the lists have


def reviewed_rows(lists: Lists, decisions: Decisions, one_to_one: bool) -> Reviewed:
    lefts: dict[str, list[int]] = defaultdict(list)
    rights: dict[str, list[int]] = defaultdict(list)
    for row, row_id in enumerate(lists.ids if decisions.rows else ()):
        (lefts if row < lists.left_rows else rights)[row_id].append(row)
    accepted, rejected, unmatched = [], [], []  # type: list[int], list[int], list[int]
    owners: dict[str, str] = {}
    used = 0
    for (left_id, right_id), same in decisions.rows.items():
        if left_id not in lefts or (right_id and right_id not in rights):
            continue
        used += 1
        if not right_id:
            unmatched += lefts[left_id]
            continue
        if same and one_to_one and owners.setdefault(right_id, left_id) != left_id:
            raise InputError(
                f'the decisions match both "{owners[right_id]}" and "{left_id}" with "{right_id}"; '
                "change one, or leave out --one-to-one"
            )
        (accepted if same else rejected).extend(
            left << 32 | right for left in lefts[left_id] for right in rights[right_id]
        )
    return Reviewed(
        np.array(accepted, np.int64), np.array(rejected, np.int64), np.array(unmatched, np.int64), used
    )
