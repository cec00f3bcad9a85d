"""Fitting the pair model to labelled pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from indexer.errors import InputError
from linker.kinds import Kind
from linker.learning.trees import Trees
from linker.methods.base import Pairs
from linker.split import set_weights
from linker.split.context import PLAUSIBLE
from linker.split.evidence import DIRECTIONS, IDENTIFIERS, rows_of
from linker.split.model import PRIOR, Floats, Model, with_context
from linker.split.record_evidence import Columns

TREES = {
    "max_iter": 250,
    "learning_rate": 0.06,
    "max_leaf_nodes": 12,
    "l2_regularization": 5.0,
    "max_features": 0.2,
    "max_bins": 63,
}
_FIRST_PASS = {"max_iter": 60, "learning_rate": 0.15}  # it only prunes, and informs the second
FEWEST_LABELS = 20  # of each answer

_INNER_FOLDS = 3
_CAUTION = 4.0  # how hard corrections are pulled towards none: about what 16 decisions weigh


@dataclass(frozen=True, eq=False)
class Lesson:
    """One input's pairs. The unlabelled ones take part in the second pass, as they do in a real run."""

    pairs: Pairs
    evidence: Columns  # from `gather`
    same: NDArray[np.bool_]
    weights: Floats  # 0 where there is no label
    groups: NDArray[np.int64]  # related pairs, such as one surname's, have one number in all lessons


def fit_model(kind: Kind, lessons: Sequence[Lesson], **settings: Any) -> Model:
    """The second pass learns from first-pass scores of held-out groups, and is calibrated on such scores.

    `settings` replace those of `TREES`.
    """
    same, weights, groups = (
        np.concatenate([getattr(one, name) for one in lessons]) for name in ("same", "weights", "groups")
    )
    folds = np.unique(groups, return_inverse=True)[1] % _INNER_FOLDS
    directions = {**DIRECTIONS, **kind.directions}

    def fit(
        evidence: Columns, labelled: NDArray[np.bool_], chosen: Mapping[str, Any]
    ) -> tuple[Trees, Floats]:
        def trees(rows: NDArray[np.bool_]) -> Trees:
            _check_enough(same[rows], same[labelled])
            leaf = {"min_samples_leaf": int(np.clip(same[rows].sum() // 30, 3, 30))}
            return Trees.fit(
                rows_of(evidence, rows), same[rows], weights[rows], directions, **{**leaf, **chosen}
            )

        held_out = np.zeros(len(same))
        for fold in range(_INNER_FOLDS):
            held_out[folds == fold] = trees(labelled & (folds != fold)).log_odds(
                rows_of(evidence, folds == fold)
            )
        return trees(labelled), held_out

    first, log_odds = fit(
        _stacked([one.evidence for one in lessons]), weights > 0, TREES | _FIRST_PASS | settings
    )
    chances = np.split(expit(log_odds), np.cumsum([len(one.pairs) for one in lessons])[:-1])
    widened = [
        with_context(one.pairs, one.evidence, own, kind) for one, own in zip(lessons, chances, strict=True)
    ]
    plausible = (weights > 0) & (expit(log_odds) >= PLAUSIBLE)
    if min(same[plausible].sum(), (~same[plausible]).sum()) < FEWEST_LABELS:
        plausible = weights > 0
    second, log_odds = fit(_stacked(widened), plausible, TREES | settings)
    return Model(kind, first, second.calibrated(log_odds[plausible], same[plausible], weights[plausible]))


def _check_enough(in_fold: NDArray[np.bool_], in_all: NDArray[np.bool_]) -> None:
    if min(in_all.sum(), (~in_all).sum()) < FEWEST_LABELS or in_fold.all() or not in_fold.any():
        raise InputError(
            f"the labels cover {in_all.sum():,} pairs that are one entity and {(~in_all).sum():,} that are not; a new "
            f"model needs {FEWEST_LABELS} of each, over several surnames. With fewer, give them as --decisions"
        )


def _stacked(tables: Sequence[Columns]) -> Columns:
    names = dict.fromkeys(name for table in tables for name in table if name not in set_weights.COLUMNS)
    blanks = [np.full(len(next(iter(table.values()))), np.nan, np.float32) for table in tables]
    return {
        name: np.concatenate([table.get(name, blank) for table, blank in zip(tables, blanks, strict=True)])
        for name in names
    }


def corrected(model: Model, parts: Mapping[str, Floats], same: NDArray[np.bool_]) -> Model:
    """Shift the odds and rescale each part to fit a few decisions. `parts` explain their uncorrected scores."""
    names = [part for part in parts if part != IDENTIFIERS]
    design = np.column_stack([np.ones(len(same)) if part == PRIOR else parts[part] for part in names])
    start = np.sum([*parts.values()], axis=0)

    def loss(change: Floats) -> tuple[float, Floats]:
        log_odds = start + design @ change
        value = np.sum(np.logaddexp(0, log_odds) - same * log_odds) + _CAUTION * change @ change / 2
        return value, design.T @ (expit(log_odds) - same) + _CAUTION * change

    bounds = [
        (None if part == PRIOR else -1, None) for part in names
    ]  # a part may fall silent, but not turn round
    change = minimize(loss, np.zeros(len(names)), jac=True, bounds=bounds).x
    return replace(model, corrections=dict(zip(names, change.round(4).tolist(), strict=True)))
