"""Everything that one run of `match` worked out, for its table and its report."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from linker.blocking import Ints
from linker.matching.answers import Answers
from linker.matching.choice import Floats
from linker.matching.lists import Lists
from linker.matching.name_scores import NameScorer
from linker.matching.weighing import Weighed
from linker.review.decisions import Decisions
from linker.split.model import PRIOR

RIVALS = "Other candidates"
_SUREST = 1e-6


@dataclass(frozen=True, eq=False)
class Run:
    lists: Lists
    scorer: NameScorer
    weighed: Weighed
    answers: Answers
    decisions: Decisions

    @cached_property
    def rows(self) -> Ints:
        """The left rows that have a candidate. The other properties have an entry for each."""
        return np.flatnonzero(self.answers.shown >= 0)

    @cached_property
    def pairs(self) -> Ints:
        return self.answers.shown[self.rows]

    @cached_property
    def name_numbers(self) -> tuple[Ints, Ints]:
        return self.lists.name_numbers[self.rows], self.lists.name_numbers[self.weighed.rights[self.pairs]]

    @cached_property
    def explained(self) -> tuple[dict[str, Floats], dict[str, Floats]]:
        """The parts of the names' log-odds that had a say, and the evidence behind them."""
        parts, evidence = self.scorer.explain(*self.name_numbers)
        return {part: weights for part, weights in parts.items() if weights.any() or part == PRIOR}, evidence

    @cached_property
    def column_weights(self) -> list[Floats]:
        return [weights[self.pairs].astype(np.float64) for weights in self.weighed.of_columns]

    @cached_property
    def rest(self) -> Floats:
        """What rivals, rules and the lists' overlap add, to give the log-odds of the probability."""
        chance = np.clip(self.answers.probability[self.pairs], _SUREST, 1 - _SUREST)
        return np.log(chance / (1 - chance)) - self.weighed.of_names[self.pairs] - sum(self.column_weights)
