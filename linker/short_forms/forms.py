"""The two lists, and the short forms that a method is asked about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.workers import Progress, Workers, no_progress
from linker.adaptive.ranking import Ranking, Rows
from linker.evaluation.rank_metrics import expected_hits, ranked_precision
from linker.methods.base import Pairs, Scores
from linker.methods.searching import SearchMethod
from linker.methods.tokens import NoToken
from linker.profiles import Profiles
from linker.short_forms.spelling import Word, words_of

TOP = 10  # long forms for each short form, as in the thesis's measures


@dataclass(frozen=True, eq=False)
class Forms:
    """Each list's forms are distinct, and numbered from 0."""

    shorts: Sequence[str]
    longs: Sequence[str]
    k: int = TOP  # how many long forms a method must keep for each short form
    ties: bool = False  # whether it keeps those that tie with the last too, as exact measures need
    workers: Workers = field(default=Workers(1))
    progress: Progress = no_progress

    @cached_property
    def profiles(self) -> Profiles:
        """The forms as names, for the methods that search. It holds the work that methods share, too."""
        return Profiles(extra_names=[*self.shorts, *self.longs])

    @cached_property
    def words(self) -> list[list[Word]]:
        """By long form."""
        return list(map(words_of, self.longs))

    @cached_property
    def names(self) -> tuple[Rows, Rows]:
        """Each short form's number in `profiles`, and each long form's."""
        shorts, longs = (
            np.array([self.profiles.numbers[form] for form in forms], np.int64)
            for forms in (self.shorts, self.longs)
        )
        return shorts, longs

    def best(self, ranking: Ranking) -> Ranking:
        return ranking.top(max(self.k, 2), self.ties)  # heuristic 1 needs the runner-up


class Expander(Protocol):
    """A part of the kind "expander". One that learns also has `fit(asked, web)`, to make a fitted copy."""

    @property
    def needs_web(self) -> bool: ...

    def rank(self, asked: "Asked", web: SearchEngine | None) -> Ranking:
        """At least the best `asked.forms.k` long forms for each short form, of those with any evidence."""


@dataclass(frozen=True, eq=False)
class Asked:
    """Short forms as `linker.adaptive.cases.Cases`: a candidate is the number of a long form."""

    forms: Forms
    numbers: Rows
    gold: Sequence[Sequence[int]] = ()  # by short form of the whole list: its right long forms
    others: Sequence[tuple["Asked", SearchEngine | None]] = ()  # other labelled lists to learn from too

    @classmethod
    def of(cls, forms: Forms, gold: Sequence[Sequence[int]] = ()) -> "Asked":
        """Every short form; or, with `gold`, every one that has a label."""
        numbers = [short for short in range(len(forms.shorts)) if not gold or gold[short]]
        return cls(forms, np.array(numbers, np.int64), gold)

    @property
    def searcher(self) -> SearchMethod:
        return SearchMethod(token=NoToken(), as_written=True)

    def take(self, which: NDArray[np.bool_]) -> "Asked":
        return replace(self, numbers=self.numbers[which])

    def batches(self, size: int, step: str) -> Iterator[Rows]:
        """The short forms, a few at a time so that memory stays bounded."""
        for start in range(0, len(self.numbers), size):
            self.forms.progress(step, start, len(self.numbers))
            yield self.numbers[start : start + size]

    def pairs_of(self, cases: Rows, candidates: Rows) -> Pairs:
        return Pairs(self.forms.profiles, self.forms.names[0][cases], self.forms.names[1][candidates])

    def rank(self, method: Expander, web: SearchEngine | None) -> Ranking:
        return method.rank(self, web)

    def fit(self, method: Any, web: SearchEngine | None) -> Any:
        return method.fit(self, web)

    def accuracy(self, ranking: Ranking) -> Scores:
        """Ranked precision in the top ten."""
        return np.array([ranked_precision(scores, right, TOP) for scores, right in self._lists(ranking)])

    def recall(self, ranking: Ranking) -> Scores:
        return np.array(
            [expected_hits(scores, right, TOP) / right.sum() for scores, right in self._lists(ranking)]
        )

    def _lists(self, ranking: Ranking) -> Iterator[tuple[Scores, NDArray[np.bool_]]]:
        """For each short form, every long form's score, and whether it is right."""
        top = ranking.top(TOP, ties=True)
        starts, ends = (np.searchsorted(top.cases, self.numbers + step) for step in (0, 1))
        for short, start, end in zip(self.numbers.tolist(), starts, ends, strict=True):
            scores, right = np.full(len(self.forms.longs), np.nan), np.zeros(len(self.forms.longs), np.bool_)
            scores[top.candidates[start:end]], right[list(self.gold[short])] = top.scores[start:end], True
            yield scores, right
