"""Each left row's answer: its match or none, the runner-up, and how sure that is."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints
from linker.matching.choice import Floats, best_pairs, exclusive_pairs, exclusive_shares, shares
from linker.matching.lists import Lists
from linker.matching.reviewed import Reviewed
from linker.matching.weighing import (
    ACCEPTED,
    CLASH,
    NO_RULE,
    OTHER_ORCID,
    REJECTED,
    SAME_ID,
    SAME_ORCID,
    Weighed,
)
from linker.review.decisions import MERGE, REVIEW, SEPARATE

MERGE_AT = 0.85
MATCH_AT = 0.35  # F1 is highest at about half of its own value

_SOME_MATCH = 0.7  # the candidates together, where none is likely alone
_RIVAL = 0.15
_WORTH_NAMING = 0.001
_UNLIKE_NAMES = -4.0  # log-odds
_ALIKE_NAMES = 0.0
_DECIDED = "a reviewer's decision"


@dataclass(frozen=True, eq=False)
class Answers:
    probability: Floats  # by pair
    chosen: Ints  # by left row: a pair, or -1
    runner_up: Ints  # the best pair that was not chosen, or -1
    decisions: NDArray[np.object_]
    reasons: NDArray[np.object_]

    @property
    def shown(self) -> Ints:
        """By left row, the pair that its probability and evidence are of, or -1."""
        return np.where(self.chosen >= 0, self.chosen, self.runner_up)


def answer(lists: Lists, weighed: Weighed, reviewed: Reviewed, one_to_one: bool) -> Answers:
    lefts, entities, rows = weighed.lefts, lists.entities[weighed.rights], lists.left_rows
    alone = shares(lefts, weighed.log_odds)
    probability = exclusive_shares(lefts, entities, weighed.log_odds) if one_to_one else alone
    ranked = np.lexsort((lists.entities[lefts], -probability.round(9)))  # ties fall to the lower ids
    likely = ranked[probability[ranked] >= MATCH_AT]
    chosen = exclusive_pairs(lefts, entities, likely, rows) if one_to_one else best_pairs(lefts, likely, rows)
    if one_to_one:  # a row that lost its favourite is still best explained by it
        ranked = np.argsort(-alone, kind="stable")
    # A pair that a rule barred, however alike its names, says more about a row than a far-fetched one.
    barred = (weighed.rules >= CLASH) & (weighed.rules <= REJECTED) & (weighed.of_names > _UNLIKE_NAMES)
    ranked = ranked[(barred | (alone >= _WORTH_NAMING))[ranked]]
    telling = (barred & (weighed.of_names > _ALIKE_NAMES - 2)) | (alone >= 0.05)
    ranked = ranked[np.argsort(~telling[ranked], kind="stable")]
    runner_up = best_pairs(lefts, ranked[chosen[lefts[ranked]] != ranked], rows)

    answers = Answers(
        probability, chosen, runner_up, np.full(rows, SEPARATE, object), np.full(rows, "", object)
    )
    shown, matched = answers.shown, chosen >= 0
    chance, rule, of_names = (_at(values, shown) for values in (probability, weighed.rules, weighed.of_names))
    alike = of_names > _ALIKE_NAMES
    several = np.bincount(lefts, alone * (alone < MATCH_AT), rows) >= _SOME_MATCH
    contested = _at(alone, shown) - chance > _RIVAL
    for where, decision, reason in [
        (shown < 0, SEPARATE, "no right row has a similar name"),
        (np.array([not name for name in lists.names[:rows]]), SEPARATE, "the row has no name"),
        (matched, REVIEW, ""),
        (several & alike, REVIEW, "several right rows fit about as well"),
        (matched & (_at(probability, runner_up) > _RIVAL), REVIEW, "the runner-up fits too"),
        (
            (contested | ~matched) & (chance >= _RIVAL) & (_at(alone, shown) >= MATCH_AT),
            REVIEW,
            "another left row fits it too",
        ),
        (contested & (chance < _RIVAL), SEPARATE, "another left row fits it better"),
        (matched & (chance >= MERGE_AT), MERGE, ""),
        (
            matched & (of_names < _UNLIKE_NAMES) & (rule == NO_RULE),
            REVIEW,
            "other columns agree, but the names are unlike",
        ),
        (rule == CLASH, SEPARATE, "the names clash"),
        ((rule == OTHER_ORCID) & alike, REVIEW, "the names agree, but the ORCIDs differ"),
        (matched & (rule == SAME_ID) & (chance >= MERGE_AT), MERGE, "the same identifier"),
        (matched & (rule == SAME_ORCID) & (chance >= MERGE_AT), MERGE, "the same ORCID"),
        ((rule == REJECTED) | np.isin(np.arange(rows), reviewed.unmatched), SEPARATE, _DECIDED),
        (matched & (rule == ACCEPTED), MERGE, _DECIDED),
    ]:
        answers.decisions[where], answers.reasons[where] = decision, reason
    return answers


def _at(values: NDArray[np.generic], pairs: Ints) -> Floats:
    """0 for the pair -1."""
    return np.append(values, 0)[pairs]
