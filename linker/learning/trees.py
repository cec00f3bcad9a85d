"""Boosted trees as plain data. scikit-learn fits them; they load and run without it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from indexer.compiled import kernel, step
from indexer.errors import InputError

Evidence = Mapping[str, NDArray[Any]]  # columns of equal length, by name; NaN is no evidence

MODEL_FORMAT = 1
_NODE = np.dtype(
    [
        ("feature", "i4"),
        ("threshold", "f4"),
        ("left", "i4"),
        ("right", "i4"),
        ("missing", "i4"),
        ("value", "f4"),
    ]
)


@dataclass(frozen=True, eq=False)
class Trees:
    """Log-odds are `base` plus a leaf from each tree. A column that the evidence lacks counts as NaN."""

    features: list[str]
    base: float
    roots: NDArray[np.int64]
    nodes: NDArray[Any]  # a leaf's feature is -1; an inner node's value is the mean of its training rows

    @classmethod
    def fit(
        cls,
        evidence: Evidence,
        labels: NDArray[Any],
        weights: NDArray[Any] | None = None,
        directions: Mapping[str, int] | None = None,
        **settings: Any,
    ) -> Self:
        """`directions` marks features that can only raise (1) or lower (-1) the odds.

        `settings` go to scikit-learn's `HistGradientBoostingClassifier`.
        """
        from sklearn.ensemble import HistGradientBoostingClassifier

        features = [name for name, column in evidence.items() if not np.isnan(column).all()]
        fitted = HistGradientBoostingClassifier(
            monotonic_cst=[(directions or {}).get(name, 0) for name in features],
            **{"early_stopping": False, "random_state": 0, **settings},
        )
        matrix = _matrix(evidence, features)
        fitted.fit(matrix if weights is None else _coarsened(matrix, fitted.max_bins), labels, weights)
        roots, nodes = [], []  # type: list[int], list[tuple[Any, ...]]
        for (tree,) in fitted._predictors:  # scikit-learn has no public view of them; a test holds us to it
            roots.append(len(nodes))
            nodes += _export(tree.nodes, len(nodes))
        return cls(
            features, float(fitted._baseline_prediction.item()), np.array(roots), np.array(nodes, _NODE)
        )

    def log_odds(self, evidence: Evidence) -> NDArray[np.float64]:
        matrix = _matrix(evidence, self.features)
        totals = np.full(len(matrix), self.base)
        _sum_leaves(self.nodes, self.roots, matrix, totals)
        return totals

    def probability(self, evidence: Evidence) -> NDArray[np.float64]:
        return 1 / (1 + np.exp(-self.log_odds(evidence)))

    def explain(self, evidence: Evidence) -> tuple[float, dict[str, NDArray[np.float64]]]:
        """The log-odds before any evidence, and what each feature adds. Together they give `log_odds`."""
        matrix = _matrix(evidence, self.features)
        parts = np.zeros(matrix.shape)
        _sum_steps(self.nodes, self.roots, matrix, parts)
        prior = self.base + float(self.nodes["value"][self.roots].sum(dtype=np.float64))
        return prior, dict(zip(self.features, parts.T, strict=True))

    def calibrated(
        self,
        held_out_log_odds: NDArray[np.float64],
        labels: NDArray[Any],
        weights: NDArray[Any] | None = None,
    ) -> Self:
        """Platt scaling, fitted on scores that other folds' trees gave."""
        from sklearn.linear_model import LogisticRegression

        line = LogisticRegression(C=100).fit(held_out_log_odds[:, None], labels, weights)
        slope, nodes = line.coef_.item(), self.nodes.copy()
        nodes["value"] *= slope
        return replace(self, base=self.base * slope + line.intercept_.item(), nodes=nodes)

    def to_json(self) -> dict[str, Any]:
        columns = {
            name: [float(str(value)) for value in self.nodes[name]]
            if kind == "<f4"
            else self.nodes[name].tolist()
            for name, kind, *_ in _NODE.descr
        }
        return {"features": self.features, "base": self.base, "roots": self.roots.tolist(), "nodes": columns}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        nodes = np.array(list(zip(*(data["nodes"][name] for name, *_ in _NODE.descr), strict=True)), _NODE)
        roots, inner = np.array(data["roots"], np.int64), np.flatnonzero(nodes["feature"] >= 0)
        children = np.array([nodes[side][inner] for side in ("left", "right", "missing")])
        sound = ((children > inner) & (children < len(nodes))).all() and (
            (roots >= 0) & (roots < len(nodes))
        ).all()
        if not sound or nodes["feature"].max() >= len(data["features"]):  # the loops check no bounds
            raise ValueError("its trees are malformed")
        return cls(list(data["features"]), float(data["base"]), roots, nodes)


def save_model(path: Path, task: str, models: Mapping[str, Trees], **notes: Any) -> None:
    """One JSON file with a task's trees, and notes such as what they were trained on."""
    trees = {name: model.to_json() for name, model in models.items()}
    content = {"namelink_model": MODEL_FORMAT, "task": task, "notes": notes, "trees": trees}
    path.write_text(
        json.dumps(content, separators=(",", ":")).replace(',"task"', ',\n"task"', 1) + "\n", "utf-8"
    )


def load_model(path: str | PathLike[str], task: str) -> tuple[dict[str, Trees], dict[str, Any]]:
    """What `save_model` was given."""
    try:
        content = json.loads(Path(path).read_bytes())
        found = content["namelink_model"], content["task"]
        if found == (MODEL_FORMAT, task):
            return {name: Trees.from_json(data) for name, data in content["trees"].items()}, content["notes"]
    except FileNotFoundError:
        raise InputError(f"{path} does not exist") from None
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError):
        raise InputError(f"{path} is not a model that `namelink train` wrote, or is damaged") from None
    if found[0] != MODEL_FORMAT:
        raise InputError(
            f"{path} has model format {found[0]}, and this namelink reads {MODEL_FORMAT}; upgrade it"
        )
    raise InputError(f"{path} is a model for {found[1]}, not for {task}")


def _matrix(evidence: Evidence, features: Sequence[str]) -> NDArray[np.float32]:
    matrix = np.empty((len(next(iter(evidence.values()))), len(features)), np.float32)
    for place, name in enumerate(features):
        matrix[:, place] = evidence.get(name, np.nan)
    return matrix


def _coarsened(matrix: NDArray[np.float32], bins: int) -> NDArray[np.float32]:
    """Each value moved to the nearest of a few. Else scikit-learn sorts weighted rows once for each bin."""
    for column in matrix.T:
        known = ~np.isnan(column)
        if len(np.unique(values := column[known])) > bins:
            levels = np.unique(np.quantile(values, np.linspace(0, 1, bins), method="nearest"))
            column[known] = levels[np.searchsorted((levels[1:] + levels[:-1]) / 2, values)]
    return matrix


def _export(tree: NDArray[Any], offset: int) -> list[tuple[Any, ...]]:
    means = tree["value"].copy()
    for node in np.flatnonzero(tree["is_leaf"] == 0)[::-1]:
        children = [tree["left"][node], tree["right"][node]]
        means[node] = np.average(means[children], weights=tree["count"][children])
    exact = np.minimum(tree["num_threshold"], np.finfo(np.float32).max)
    rounded = exact.astype(np.float32)
    thresholds = np.where(rounded > exact, np.nextafter(rounded, np.float32("-inf")), rounded)
    left, right = tree["left"] + offset, tree["right"] + offset
    inner = zip(
        tree["feature_idx"],
        thresholds,
        left,
        right,
        np.where(tree["missing_go_to_left"], left, right),
        strict=True,
    )
    return [
        (*((-1, 0, 0, 0, 0) if leaf else split), round(mean, 5))
        for leaf, split, mean in zip(tree["is_leaf"], inner, means, strict=True)
    ]


@step
def _step(node: Any, value: float) -> int:
    return node.left if value <= node.threshold else node.right if value > node.threshold else node.missing


@kernel
def _sum_leaves(
    nodes: Any, roots: NDArray[np.int64], matrix: NDArray[np.float32], totals: NDArray[Any]
) -> None:
    for row in range(len(matrix)):
        for at in roots:
            node = nodes[np.uint64(at)]
            while node.feature >= 0:
                node = nodes[np.uint32(_step(node, matrix[row, np.uint32(node.feature)]))]
            totals[row] += node.value


@kernel
def _sum_steps(
    nodes: Any, roots: NDArray[np.int64], matrix: NDArray[np.float32], parts: NDArray[Any]
) -> None:
    for row in range(len(matrix)):
        for at in roots:
            node = nodes[at]
            while node.feature >= 0:
                child = nodes[_step(node, matrix[row, node.feature])]
                parts[row, node.feature] += child.value - node.value
                node = child
