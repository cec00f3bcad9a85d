"""How far to trust the weak method's answer to each case (thesis §3.3.3). Low values escalate it."""

from dataclasses import fields
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.adaptive.cases import Cases
from linker.adaptive.ranking import Ranking
from linker.methods.base import Scores
from linker.methods.checks import needed
from linker.methods.overlap import HostOverlap, inverse_host_frequencies
from linker.methods.searching import SearchMethod

Heuristic = Literal[1, 2, 3, 4, 5, 6]
Shared = Literal["urls", "hosts"]

SEARCHING = 2, 3, 4, 5  # the heuristics that look at search results
THRESHOLDS = {1: 0.5, 2: 2.0, 3: 2.0, 4: 2.0, 5: 2.0, 6: 0.9}  # for when none is given or fitted


def confidences(
    heuristic: Heuristic, shared: Shared, cases: Cases, ranking: Ranking, weak: Any, web: SearchEngine | None
) -> Scores:
    """By case. It is 0 where the weak method had no evidence."""
    if heuristic == 6:
        return np.nan_to_num(nth_scores(cases, ranking, 0))
    if heuristic == 1:
        return _margins(nth_scores(cases, ranking, 0), nth_scores(cases, ranking, 1))
    best, values = ranking.top(1), np.zeros(len(cases.numbers))
    if len(best.cases):
        searcher = weak if isinstance(weak, SearchMethod) and weak.depth else _top_ten(weak, cases)
        pairs = cases.pairs_of(best.cases, best.candidates)
        searches = searcher.search(pairs, needed(web))
        found, weights = searches.found, inverse_host_frequencies(needed(web))
        results = found.pages if shared == "urls" else found.hosts
        ours, theirs = results[searches.ours], results[searches.theirs]
        counted = _firsts(ours)
        if heuristic != 5:
            counted &= np.array(
                [np.isin(one, other) for one, other in zip(ours, theirs, strict=True)], bool
            ).reshape(ours.shape)
        ihf, counts = weights[found.hosts[searches.ours]] * counted, counted.sum(axis=1)
        figures = (
            counts
            if heuristic == 2
            else ihf.max(axis=1)
            if heuristic == 4
            else ihf.sum(axis=1) / np.maximum(counts, 1)
        )
        np.maximum.at(
            values, np.searchsorted(cases.numbers, best.cases[searches.pairs]), figures
        )  # the best token's
    return values


def nth_scores(cases: Cases, ranking: Ranking, place: int) -> Scores:
    """By case, the score in this place; NaN if it has none."""
    top, scores = ranking.top(place + 1), np.full(len(cases.numbers), np.nan)
    top = top.take(top.places == place)
    scores[np.searchsorted(cases.numbers, top.cases)] = top.scores
    return scores


def _margins(first: Scores, second: Scores) -> Scores:
    """(first - second) / second. A lead over nothing is infinite, and a tie is 0."""
    second = np.nan_to_num(second)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(first > second, (first - second) / np.abs(second), 0)


def _top_ten(weak: Any, cases: Cases) -> SearchMethod:
    like = weak if isinstance(weak, SearchMethod) else cases.searcher
    return HostOverlap(**{option.name: getattr(like, option.name) for option in fields(SearchMethod)})


def _firsts(results: NDArray[np.int32]) -> NDArray[np.bool_]:
    """Marks the first place of each result in its row."""
    order = np.argsort(results, axis=1, kind="stable")
    firsts = np.empty(results.shape, np.bool_)
    np.put_along_axis(firsts, order, np.diff(np.take_along_axis(results, order, 1), prepend=-1) > 0, 1)
    return firsts
