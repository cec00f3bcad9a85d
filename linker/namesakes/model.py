"""The learned model: two logistic regressions, and the probability at which clusters stop merging.

The first judges a pair of pages by their evidence. The second judges it again by what the first said of all
the name's pages, so that two pages with nothing in common can be joined through others.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from scipy.cluster.hierarchy import cophenet
from scipy.spatial.distance import squareform
from scipy.special import expit, logit

from indexer.errors import InputError
from linker.learning.trees import load_model, save_model
from linker.namesakes.background import Background
from linker.namesakes.clustering import merge_tree
from linker.namesakes.evidence import pair_evidence
from linker.namesakes.matrices import Square, cosines
from linker.namesakes.pages import Pages

DEFAULT_MODEL = Path(__file__).with_name("model.json")
PAGES, METADATA, FIELD = "pages", "metadata", "field"

_TASK = "namesakes"
_SURE = 8.0  # log-odds
_STRANGERS, _HIGHEST_FLOOR, _LEAST_GAP = -4.5, 2.0, 5.0  # log-odds
# The share of variance between the heaps, times the share of pages in the upper. Large WePS names reach .76.
_DISTINCT, _FEWEST_FOR_HEAPS = 0.82, 6
_NARROW = 0.18  # names measured at most .13 in a crawl of search results, and mostly over .2 in one of NLP


@dataclass(frozen=True)
class Regression:
    base: float
    weights: dict[str, float]  # by column; a column that is absent counts as 0

    def log_odds(self, columns: Mapping[str, Square]) -> Square:
        total = np.full(next(iter(columns.values())).shape, self.base, np.float32)
        for name, column in columns.items():
            total += np.float32(self.weights.get(name, 0)) * column
        return total


@dataclass(frozen=True)
class Judge:
    """The model for one kind of input."""

    pair: Regression
    context: Regression
    threshold: float

    def log_odds(self, evidence: Mapping[str, Square]) -> Square:
        return self.context.log_odds(context_evidence(without_floor(self.pair.log_odds(evidence))))


@dataclass(frozen=True, eq=False)
class Model:
    background: Background
    judges: dict[str, Judge]  # for PAGES, METADATA or both; and perhaps for a crawl of one FIELD

    def judge(self, pages: Pages) -> Judge:
        return self.judges.get(input_kind(pages)) or next(iter(self.judges.values()))

    def probabilities(self, pages: Pages) -> Square:
        """That two pages are about one person.

        Where all the crawl is of one field, a shared subject proves little, and a second judge must agree.
        """
        evidence, judge = pair_evidence(pages, self.background), self.judge(pages)
        log_odds = judge.log_odds(evidence)
        if (field := self.judges.get(FIELD)) and self.background.narrowness(pages) > _NARROW:
            shift = logit(judge.threshold) - logit(field.threshold)
            log_odds = np.minimum(log_odds, field.log_odds(evidence) + shift)
        return np.asarray(expit(log_odds))

    def save(self, path: Path, **notes: Any) -> None:
        judges = {kind: asdict(judge) for kind, judge in self.judges.items()}
        save_model(path, _TASK, {}, **notes, judges=judges, background=asdict(self.background))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Model":
        _, notes = load_model(path, _TASK)
        try:
            judges = {
                kind: Judge(
                    _regression(**judge["pair"]), _regression(**judge["context"]), float(judge["threshold"])
                )
                for kind, judge in notes["judges"].items()
            }
            counts = {word: int(count) for word, count in notes["background"]["counts"].items()}
            if judges:
                return cls(Background(int(notes["background"]["names"]), counts), judges)
        except (KeyError, TypeError, ValueError, AttributeError):
            pass
        raise InputError(f"{path} is a damaged model; train it again")


def input_kind(pages: Pages) -> str:
    return PAGES if 2 * pages.has_body.sum() >= len(pages) else METADATA


def without_floor(log_odds: Square) -> Square:
    """Where pairs fall into two distinct heaps, the lower heap gets the log-odds of strangers.

    Pages from one template all look a little alike, as the pages of a famous person do. But a person's pages
    shade from alike to unlike, with no gap between.
    """
    if len(log_odds) < _FEWEST_FOR_HEAPS:
        return log_odds
    clipped = np.clip(log_odds, -_SURE, _SURE)
    values = np.sort(squareform(clipped, checks=False)).astype(np.float64)
    below = np.arange(1, len(values))
    explained = np.cumsum(values - values.mean())[:-1] ** 2 / below / below[::-1] / (values.var() + 1e-9)
    split = explained.argmax() + 1  # Otsu's threshold
    np.fill_diagonal(clipped, -_SURE)
    distinctness = explained.max() * (clipped.max(axis=1) >= values[split]).mean()
    floor, ceiling = values[:split].mean(), values[split:].mean()
    if distinctness < _DISTINCT or not _STRANGERS < floor < _HIGHEST_FLOOR or ceiling - floor < _LEAST_GAP:
        return log_odds
    return np.asarray(ceiling + (log_odds - ceiling) * (ceiling - _STRANGERS) / (ceiling - floor), np.float32)


def context_evidence(log_odds: Square) -> dict[str, Square]:
    """What the first regression's verdicts on all pairs say of each pair."""
    size, log_odds = len(log_odds), np.clip(log_odds, -_SURE, _SURE)
    np.fill_diagonal(log_odds, _SURE)
    chances = expit(log_odds)
    likely = chances**3  # only confident pairs count as neighbours
    degrees = likely.sum(axis=1)
    spread = likely / degrees[:, None]
    return {
        "pair": log_odds,
        "weakest step of the best path": np.minimum(_SURE * _joined_at(log_odds / _SURE, "single"), 6),
        "average link": _joined_at(chances, "average"),
        "same neighbours": cosines(likely),
        "log-odds among neighbours": spread @ log_odds @ spread.T,
        "probability among neighbours": spread @ chances @ spread.T,
        "fewer neighbours": np.log(np.minimum.outer(degrees, degrees)),
        "more neighbours": np.log(np.maximum.outer(degrees, degrees)),
        "mean for the name": np.full((size, size), (chances.sum() - size + 2) / (size * size - size + 5)),
    }


def _joined_at(similarities: Square, link: str) -> Square:
    """The similarity at which agglomeration puts each pair in one cluster."""
    return np.asarray(1 - squareform(cophenet(merge_tree(similarities, link))))


def _regression(base: Any, weights: Any) -> Regression:
    return Regression(float(base), {name: float(weight) for name, weight in weights.items()})
