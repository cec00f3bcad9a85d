"""Every candidate pair's log-odds: the names, plus the other columns, unless a rule settles it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from corpora.records import ORCID
from indexer.workers import Progress
from linker.blocking import Ints, unpack
from linker.matching.choice import CERTAIN, Floats, overlap_shift, shares
from linker.matching.columns import DIFFERENT, EQUAL, Levels
from linker.matching.lists import Lists
from linker.matching.name_scores import NameScorer
from linker.matching.reviewed import Reviewed

NO_RULE, CLASH, OTHER_ORCID, REJECTED, SAME_ID, SAME_ORCID, ACCEPTED = range(7)

_ROUNDS = 4  # of estimating the columns' weights from the matches, and the matches from the weights
_WORTH_A_CHECK = -5.0


@dataclass(frozen=True, eq=False)
class Weighed:
    """By pair. A left row has one pair with each right id: that of its best-fitting row."""

    lefts: Ints
    rights: Ints
    of_names: Floats
    levels: list[Levels]  # by column
    of_columns: list[NDArray[np.float32]]
    rules: NDArray[np.int8]
    log_odds: Floats


def weigh(lists: Lists, pairs: Ints, scorer: NameScorer, reviewed: Reviewed, progress: Progress) -> Weighed:
    lefts, rights = unpack(pairs)
    of_names = scorer.log_odds(lists.name_numbers[lefts], lists.name_numbers[rights], progress)
    progress("Weighing the other columns", 0, 0)
    levels = [column.levels(lefts, rights) for column in lists.columns]
    rules = _rules(lists, pairs, levels, reviewed)
    of_columns: list[NDArray[np.float32]] = []
    log_odds = of_names
    for _ in range(_ROUNDS if levels else 0):
        matched = shares(lefts, _ruled(log_odds, rules))
        of_columns = [
            column.weights(rights, own, matched).astype(np.float32)
            for column, own in zip(lists.columns, levels, strict=True)
        ]
        log_odds = of_names + sum(of_columns)
    _mark_clashes(lists, lefts, rights, (log_odds > _WORTH_A_CHECK) & (rules == NO_RULE), scorer, rules)
    log_odds = _ruled(log_odds, rules)
    kept = _best_of_each_id(lefts << 32 | lists.entities[rights], log_odds)
    shift = overlap_shift(lefts[kept], log_odds[kept], lists.left_rows)
    return Weighed(
        lefts[kept],
        rights[kept],
        of_names[kept],
        [own[kept] for own in levels],
        [own[kept] for own in of_columns],
        rules[kept],
        (log_odds + shift)[kept],
    )


def _rules(lists: Lists, pairs: Ints, levels: list[Levels], reviewed: Reviewed) -> NDArray[np.int8]:
    lefts, rights = unpack(pairs)
    rules = np.zeros(len(pairs), np.int8)
    for column, own in sorted(zip(lists.columns, levels, strict=True), key=lambda one: one[0].name == ORCID):
        same = (own == EQUAL) & column.singles_out(rights)
        rules[same] = SAME_ORCID if column.name == ORCID else SAME_ID
        if column.name == ORCID:
            rules[own == DIFFERENT] = OTHER_ORCID
    settled = np.concatenate([reviewed.unmatched, unpack(reviewed.accepted)[0]])
    rules[np.isin(pairs, reviewed.rejected) | np.isin(lefts, settled)] = REJECTED
    rules[np.isin(pairs, reviewed.accepted)] = ACCEPTED
    return rules


def _mark_clashes(
    lists: Lists,
    lefts: Ints,
    rights: Ints,
    asked: NDArray[np.bool_],
    scorer: NameScorer,
    rules: NDArray[np.int8],
) -> None:
    names, clash = lists.profiles.names, scorer.model.kind.clash
    ones, others = (lists.name_numbers[rows[asked]].tolist() for rows in (lefts, rights))
    found = [
        one != other and clash(names[one], names[other]) for one, other in zip(ones, others, strict=True)
    ]
    rules[asked] = np.where(found, CLASH, NO_RULE)


def _ruled(log_odds: Floats, rules: NDArray[np.int8]) -> Floats:
    """A reviewer outranks an ORCID, which outranks all other evidence."""
    log_odds = np.minimum(log_odds, CERTAIN - 14)
    log_odds[(rules >= CLASH) & (rules <= REJECTED)] -= 3 * CERTAIN
    log_odds[rules == SAME_ORCID] = CERTAIN - 7
    log_odds[rules == ACCEPTED] = CERTAIN
    return log_odds


def _best_of_each_id(keys: Ints, log_odds: Floats) -> Ints:
    order = np.lexsort((-log_odds, keys))
    return order[np.diff(keys[order], prepend=-1) != 0]
