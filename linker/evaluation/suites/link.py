"""The accuracy of `link`, cross-validated by surname, from whole records down to bare names."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from indexer.errors import InputError
from linker.evaluation.inputs import Inputs
from linker.evaluation.suite import Metric, Outcomes, Task
from linker.kinds import kind_named
from linker.names.rarity import parsed
from linker.split.evidence import TOPICS
from linker.split.folds import surname_folds
from linker.split.labels import GROUPS, Variants
from linker.split.model import Scored
from linker.split.scoring import pairs_by_outcome
from linker.split.shipped import read_curated
from linker.split.validation import entities_of, held_out
from linker.split.views import Cutter, View

_WITHOUT, _WITH, _BASELINE = "link", "link with the crawl", "same first and last word"
_SMALL_INPUTS = 200


@dataclass(frozen=True)
class _Ratio:
    part: str
    wholes: tuple[str, ...]  # several give the harmonic mean of the ratios

    def __call__(self, means: Outcomes) -> NDArray[np.float64]:
        return np.asarray(len(self.wholes) * means[self.part] / sum(means[whole] for whole in self.wholes))


METRICS = (
    Metric("anchored_f1", "anchored F1", _Ratio("right", ("anchored", "gold"))),
    Metric("anchored_precision", "anchored precision", _Ratio("right", ("anchored",))),
    Metric("f1", "F1", _Ratio("right", ("found", "gold"))),
    Metric("precision", "precision", _Ratio("right", ("found",))),
    Metric("recall", "recall", _Ratio("right", ("gold",))),
    Metric("hard_recall", "hard recall", _Ratio("hard_right", ("hard",))),
)
_MENTIONED = Metric(
    "mentioned_ap", "average precision, both names in the crawl", _Ratio("precisions", ("mentioned",))
)


@dataclass(kw_only=True, eq=False)
class _Setting(Task):
    """The settings share their five models, so the suite has worked out every outcome."""

    outcomes: Mapping[str, Outcomes]

    def build(self, spec: str) -> str:
        if spec not in self.outcomes:
            raise InputError(f"the link suite has no method {spec!r}; choose from {', '.join(self.outcomes)}")
        return spec

    def evaluate(self, method: str) -> Outcomes:
        return self.outcomes[method]


@dataclass(frozen=True)
class LinkSuite:
    """`link` against curated variants: all records, bare names, a tenth, 50 records, and no titles or venues."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        records, table, judged, web = read_curated(inputs)
        variants, kind = Variants.read(table, judged), kind_named("person")
        cutter = Cutter(variants, kind, web, inputs.workers)
        large = cutter.large(records, inputs.seed, inputs.progress)
        training = [*large, *cutter.sparse(large[0], inputs.seed, inputs.progress)]
        tested = [*large, large[0].without(TOPICS), *cutter.small(large[0], _SMALL_INPUTS, inputs.seed + 1)]
        scores = dict(zip(tested, held_out(kind, training, tested, inputs.progress), strict=True))
        settings = {view.name: [one for one in large if one.name == view.name] for view in large}
        for name, views in settings.items():
            outcomes = {_BASELINE: _counts([_by_ends(views[0])], variants)}
            for method, view in zip((_WITHOUT, _WITH), views, strict=False):
                outcomes[method] = _counts([entities_of(view, scores[view], kind)], variants)
                outcomes[method] |= _precisions(views[-1], scores[view])
            yield _setting(name, outcomes, [*METRICS, _MENTIONED][: len(METRICS) + (web is not None)])
        rest = tested[len(large) :]
        for name, views in ("no titles or venues", rest[:1]), ("50 records", rest[1:]):
            found: dict[str, Sequence[Mapping[str, object]]] = {
                _WITHOUT: [entities_of(view, scores[view], kind) for view in views],
                _BASELINE: [*map(_by_ends, views)],
            }
            yield _setting(name, {method: _counts(runs, variants) for method, runs in found.items()}, METRICS)


def _setting(name: str, outcomes: Mapping[str, Outcomes], metrics: Sequence[Metric]) -> Task:
    blank = dict.fromkeys(["precisions", "mentioned"], np.zeros(GROUPS))
    return _Setting(
        name=name,
        cases=[f"surnames {group + 1}" for group in range(GROUPS)],
        methods=list(outcomes),
        metrics=metrics,
        outcomes={method: {**blank, **columns} for method, columns in outcomes.items()},
        note="A case is a set of surnames. The gold list is incomplete, so every precision is a lower bound.",
    )


def _by_ends(view: View) -> dict[str, object]:
    ends = [name.words[:1] + name.words[-1:] for name in parsed(view.pools.profiles)]
    return {name: ends[pool] for name, pool in zip(view.pools.names, view.pools.pools.tolist(), strict=True)}


def _counts(runs: Sequence[Mapping[str, object]], variants: Variants) -> dict[str, NDArray[np.float64]]:
    """For each outcome, its pairs in each set of surnames."""
    totals: dict[str, NDArray[np.float64]] = {}
    for entities in runs:
        for outcome, pairs in pairs_by_outcome(entities, variants).items():
            groups = surname_folds([one for one, _ in pairs], variants.chains, GROUPS)
            totals[outcome] = totals.get(outcome, np.zeros(GROUPS)) + np.bincount(groups, minlength=GROUPS)
    return totals


def _precisions(view: View, scored: Scored) -> dict[str, NDArray[np.float64]]:
    """Average precision in parts: the gold pairs that the crawl mentions, and the precision at each one's score."""
    lesson = view.lesson
    kept = (lesson.weights > 0) & (lesson.evidence.get("pages_fewer", lesson.weights * 0) > 0)
    scores, gold = scored.log_odds[kept], kept & lesson.same
    at_least = (
        len(some) - np.searchsorted(np.sort(some), scored.log_odds[gold])
        for some in (scored.log_odds[gold], scores)
    )
    return {
        "precisions": np.bincount(lesson.groups[gold], np.divide(*at_least), GROUPS).astype(np.float64),
        "mentioned": np.bincount(lesson.groups[gold], minlength=GROUPS).astype(np.float64),
    }
