"""A weighted sum of the evidence, with weights that best pick each name's duplicates from its candidates."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.methods.base import Pairs, Scores
from linker.methods.combined.evidence import combined_evidence, prominence
from linker.vectors import Rows

_PENALTY = 0.2  # on the squared weights
_AGAINST = ("one_record", "one_list", "years_shared", "candidate_coauthors", "candidate_mentions")
# Given the loosely matched coauthors, the exactly matched ones count against: a source that spells one name
# in another way does so with the others too.
_EITHER_WAY = ("coauthors",)


@dataclass(frozen=True)
class Combined:
    """Coauthors, topics, years and any snapshot's mentions, by learned weights. Spellings play no part."""

    weights: Mapping[str, float] | None = field(
        default=None, repr=False, hash=False
    )  # None: the shipped ones

    symmetric: ClassVar[bool] = False
    needs_web: ClassVar[bool] = False
    reads_mentions: ClassVar[bool] = True

    def score(self, pairs: Pairs, web: SearchEngine | None) -> Scores:
        weights = _shipped() if self.weights is None else self.weights
        evidence = combined_evidence(pairs, web)
        columns = evidence | prominence(pairs, web)
        total = sum(weights.get(name, 0) * np.nan_to_num(column) for name, column in columns.items())
        return np.where(np.isnan(list(evidence.values())).all(axis=0), np.nan, total).round(4)

    def fit(self, pairs: Pairs, same: NDArray[np.bool_], web: SearchEngine | None) -> Self:
        if not same.any():
            raise InputError("combined cannot be fitted on cases that have no duplicate")
        useful = np.isin(pairs.canonical, pairs.canonical[same])
        pairs, same = pairs.take(useful), same[useful]
        columns = combined_evidence(pairs, web) | prominence(pairs, web)
        bounds = [
            (None, None) if name in _EITHER_WAY else (None, 0) if name in _AGAINST else (0, None)
            for name in columns
        ]
        lists = np.unique(pairs.canonical, return_inverse=True)[1]
        fitted = _softmax_weights(np.nan_to_num(np.column_stack(list(columns.values()))), same, lists, bounds)
        return replace(self, weights=dict(zip(columns, fitted.round(3).tolist(), strict=True)))


def _softmax_weights(
    matrix: NDArray[np.float64], same: NDArray[np.bool_], lists: Rows, bounds: object
) -> Scores:
    """Maximise the log of each duplicate's share of its list's exp(score). Each list counts once."""
    from scipy.optimize import minimize

    wanted = same / np.bincount(lists, same)[lists]

    def loss(weights: Scores) -> tuple[Any, Scores]:
        scores = matrix @ weights
        highest = np.full(lists.max() + 1, -np.inf)
        np.maximum.at(highest, lists, scores)
        scores -= highest[lists]
        logs = scores - np.log(np.bincount(lists, np.exp(scores)))[lists]
        return _PENALTY * weights @ weights / 2 - wanted @ logs, _PENALTY * weights + (
            np.exp(logs) - wanted
        ) @ matrix

    weights: Scores = minimize(loss, np.zeros(matrix.shape[1]), jac=True, method="L-BFGS-B", bounds=bounds).x
    return weights


@cache
def _shipped() -> dict[str, float]:
    weights: dict[str, float] = json.loads(Path(__file__).with_name("weights.json").read_bytes())
    return weights
