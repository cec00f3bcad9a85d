"""Fitting the default's weights to labelled short forms."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from indexer.engine import SearchEngine
from linker.short_forms.forms import Asked
from linker.short_forms.model import WITH_WEB, WITHOUT_WEB, chances, gather, model_name
from linker.short_forms.nearness import NEARNESS

Labelled = tuple[Asked, SearchEngine | None]

# How hard weights are pulled towards those before training, so that a few labels do no harm. The events of an
# alignment are many and each is rare, so they are held harder.
_PULL, _PULL_ON_EVENTS = 2.0, 30.0
_ABSENT = 0.25  # how much each short form also counts as one whose long forms are not in the list
_CLAIMED = list(WITH_WEB).index("claimed by others")


def fit_weights(sets: Sequence[Labelled]) -> list[float]:
    """The weights that make the labels likeliest. Either every set has a search engine, or none has.

    Each short form counts once with its rivals and once as if asked about alone, since users do both.
    """
    columns, shorts, right = _examples(sets)
    start = np.array([*(WITHOUT_WEB if sets[0][1] is None else WITH_WEB).values()], np.float64)
    pull = np.where(np.arange(len(start)) < list(WITH_WEB).index("pair"), _PULL_ON_EVENTS, _PULL)
    alone = columns.copy()
    alone[:, _CLAIMED] = 0
    columns, right = np.vstack([columns, alone]), np.tile(right, 2)
    shorts = np.concatenate([shorts, shorts + shorts.max(initial=0) + 1])
    answers = np.bincount(shorts, right)[shorts]
    wanted, wrong = right / np.maximum(answers, 1), ~right

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        scores = columns @ weights
        total, slopes = _log_totals(shorts, scores) - wanted @ scores, chances(shorts, scores) - wanted
        total += _ABSENT * _log_totals(shorts[wrong], scores[wrong])
        slopes[wrong] += _ABSENT * chances(shorts[wrong], scores[wrong])
        moved = weights - start
        return (total + pull * moved @ moved) / 2, slopes @ columns / 2 + pull * moved

    # Standing near on a page never counts against a pair.
    bounds = [(0 if name in NEARNESS else None, None) for name in WITH_WEB]
    found = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds[: len(start)], tol=1e-7)
    fitted: list[float] = found.x.round(3).tolist()
    return fitted


def train(sets: Sequence[Labelled], out: Path) -> None:
    """Write the weights for use without a snapshot and with one."""
    choices = [(asked, None) for asked, _ in sets], sets
    weights = {
        model_name(some[0][1]): dict(zip(WITH_WEB, fit_weights(some), strict=False)) for some in choices
    }
    content = {"short_forms": sum(len(asked.numbers) for asked, _ in sets), "weights": weights}
    out.write_text(json.dumps(content, indent=1) + "\n", "utf-8")


def _examples(sets: Sequence[Labelled]) -> tuple[NDArray[Any], NDArray[np.int64], NDArray[np.bool_]]:
    columns, shorts, right, first = [], [], [], 0
    for asked, web in sets:
        for evidence in gather(asked, web):
            columns.append(evidence.columns)
            shorts.append(evidence.shorts + first)
            pairs = zip(evidence.shorts.tolist(), evidence.longs.tolist(), strict=True)
            right += [long in asked.gold[short] for short, long in pairs]
        first += len(asked.forms.shorts)
    return np.vstack(columns), np.concatenate(shorts), np.array(right, np.bool_)


def _log_totals(shorts: NDArray[np.int64], scores: NDArray[np.float64]) -> float:
    return float(np.log1p(np.bincount(shorts, np.exp(np.minimum(scores, 600)))).sum())
