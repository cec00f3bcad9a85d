"""Short forms against long forms, by the measures of thesis §3.3.2."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from corpora.synthetic.acronyms import write_acronyms
from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.adaptive.ranking import Ranking, Rows
from linker.evaluation.engines import RememberingEngine
from linker.evaluation.folds import assign_folds, joined_groups, learns, splits
from linker.evaluation.inputs import Inputs
from linker.evaluation.suite import EVIDENCE, EVIDENCE_SHARE, Metric, Outcomes, Task
from linker.registry import build
from linker.short_forms.discovery import key_of
from linker.short_forms.expand import rank_found
from linker.short_forms.forms import Asked, Expander
from linker.short_forms.gold import labelled, read_pairs
from linker.short_forms.model import Default

RANKED_PRECISION, RECALL = Metric("ranked_precision", "ranked precision"), Metric("recall", "recall at 10")
_GOOD = Metric("good", "given a good long form")
_GOOD_RIGHT = Metric("good_and_right", "of those, right at rank 1")
_WITHOUT_WEB, _WITH_WEB = (
    ["default", "letters", "schwartz_hearst", "alice"],
    ["hosts", "urls", "pages", "pages(document=whole(m=10))"],
)


class Gold(NamedTuple):
    name: str
    asked: Asked
    web: SearchEngine | None
    folds: Rows  # by short form; those that share a long form share a fold


def gold_sets(inputs: Inputs) -> Iterator[Gold]:
    """`pairs.tsv` and `venues.tsv`, each with the crawl beside it; or the one table that --data names."""
    inputs.generate("acronyms", write_acronyms)
    if inputs.data is not None and inputs.data.is_file():
        files = [inputs.used(inputs.data)]
    else:
        venues = inputs.data and inputs.find("anthology", "venues.tsv")
        pairs = (inputs.find if venues else inputs.need)("acronyms", "pairs.tsv", "pairs.csv")
        files = [file for file in (pairs, venues) if file]
    if inputs.index and len({file.parent for file in files}) > 1:
        raise InputError(
            f"{inputs.data} has two sets with a crawl each; with --index, give --data one set's folder"
        )
    for file in files:
        asked = labelled(read_pairs(file))
        name = file.parent.resolve().name if file.stem == "pairs" else file.stem
        yield Gold(
            name,
            asked,
            inputs.web(file.parent / "crawl"),
            assign_folds(joined_groups(asked.gold), inputs.seed),
        )


def build_expander(spec: str, web: SearchEngine | None) -> Expander:
    expander: Expander = build(spec, "expander")
    if expander.needs_web and web is None:
        raise InputError(f"{spec} needs a crawl: give --index, or put a folder crawl/ beside the gold data")
    return expander


def held_out_ranking(method: Any, asked: Asked, folds: Rows, web: SearchEngine | None) -> Ranking:
    """A method that learns is fitted afresh on the folds that the short form is not in."""
    if not learns(method):
        return method.rank(asked, web)
    return Ranking.joined(
        method.fit(asked.take(~held), web).rank(asked.take(held), web) for held in splits(folds)
    )


@dataclass(kw_only=True, eq=False)
class ExpandingTask(Task):
    gold: Gold
    metrics: Sequence[Metric] = (RANKED_PRECISION, RECALL, _GOOD, _GOOD_RIGHT, EVIDENCE_SHARE)

    def build(self, spec: str) -> Expander:
        return build_expander(spec, self.gold.web)

    def evaluate(self, method: Expander) -> Outcomes:
        return _measure(
            self.gold.asked, held_out_ranking(method, self.gold.asked, self.gold.folds, self.shared_web)
        )

    @cached_property
    def shared_web(self) -> Any:
        return self.gold.web and RememberingEngine(self.gold.web)


@dataclass(kw_only=True, eq=False)
class FindingTask(ExpandingTask):
    """The long forms come from the crawl. One is right if it has the same key as a gold one."""

    def evaluate(self, method: Expander) -> Outcomes:
        gold, listed = self.gold.asked.gold, self.gold.asked.forms
        forms, ranking, _ = rank_found(method, replace(listed, longs=[]), self.shared_web)
        numbers: dict[str, int] = {}
        found, wanted = (
            np.array([numbers.setdefault(key_of(long), len(numbers)) for long in longs], np.int64)
            for longs in (forms.longs, listed.longs)
        )
        ranking = ranking.top(forms.k)
        ranking = ranking._replace(candidates=found[ranking.candidates])
        # A gold form that was not found must not earn the credit of a tie for last place.
        right = [np.unique(wanted[list(longs)]) for longs in gold]
        hits = [
            np.isin(ranking.candidates[ranking.cases == short], longs) for short, longs in enumerate(right)
        ]
        places = [np.flatnonzero(own) + 1 for own in hits]
        return {
            **_judged(len(gold), ranking, np.array([own[:1].any() for own in hits])),
            RANKED_PRECISION.name: np.array(
                [(np.arange(1, len(own) + 1) / own).sum() / max(len(own), 1) for own in places]
            ),
            RECALL.name: np.array(
                [min(len(own) / len(longs), 1) for own, longs in zip(places, right, strict=True)]
            ),
        }

    def build(self, spec: str) -> Expander:
        """Nothing is refitted here, so nothing may use weights that were fitted on the gold pairs."""
        expander = super().build(spec)
        if learns(expander) and type(expander) is not Default:
            raise InputError(f"{spec} learns from labels, so this suite cannot score it; use short-forms")
        return expander


@dataclass(kw_only=True, eq=False)
class MissingTask(ExpandingTask):
    """The cases are the short forms without a label, whose long forms were taken out of the list."""

    metrics: Sequence[Metric] = (Metric("marked", "marked as having no good long form"),)

    def evaluate(self, method: Expander) -> Outcomes:
        present = self.gold.asked
        missing = Asked(present.forms, np.setdiff1d(np.arange(len(present.forms.shorts)), present.numbers))
        fitted = present.fit(method, self.shared_web) if learns(method) else method
        ranking = fitted.rank(missing, self.shared_web)
        return {"marked": ~np.isin(missing.numbers, ranking.cases[ranking.good])}


def _with_some_missing(gold: Gold) -> MissingTask:
    listed, gone = gold.asked.forms, gold.folds % 2 == 1
    pairs = [
        (listed.shorts[short], listed.longs[long])
        for short in np.flatnonzero(~gone).tolist()
        for long in gold.asked.gold[short]
    ]
    asked = labelled(pairs, replace(listed, longs=sorted({long for _, long in pairs})))
    cases = [listed.shorts[short] for short in np.flatnonzero(gone).tolist()]
    return MissingTask(
        name=f"{gold.name}, long form missing", cases=cases,
        methods=["default", "letters"], note="These short forms' long forms were taken out of the list.",
        gold=gold._replace(asked=replace(asked, others=gold.asked.others)),
    )  # fmt: skip


def _measure(asked: Asked, ranking: Ranking) -> Outcomes:
    best, right = ranking.top(1), np.zeros(len(asked.numbers), np.bool_)
    right[best.cases] = [
        long in asked.gold[short] for short, long in zip(best.cases, best.candidates, strict=True)
    ]
    figures = {RANKED_PRECISION.name: asked.accuracy(ranking), RECALL.name: asked.recall(ranking)}
    return figures | _judged(len(right), ranking, right)


def _judged(count: int, ranking: Ranking, right_first: Any) -> dict[str, Any]:
    good = np.bincount(ranking.cases, ranking.good, count) > 0
    evidence = np.bincount(ranking.cases, minlength=count) > 0
    return {_GOOD.name: good, _GOOD_RIGHT.name: np.where(good, right_first, np.nan), EVIDENCE: evidence}


@dataclass(frozen=True)
class ShortForms:
    """Every short form against every long form: recall and ranked precision in the top ten."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        sets = list(gold_sets(inputs))
        for gold in sets:
            others = [(other.asked, other.web) for other in sets if other is not gold]  # as the shipped model
            forms, pooled = gold.asked.forms, gold._replace(asked=replace(gold.asked, others=others))
            note = f"{len(forms.shorts):,} short forms against {len(forms.longs):,} long forms."
            methods = _WITHOUT_WEB + _WITH_WEB * (gold.web is not None)
            yield ExpandingTask(name=gold.name, cases=forms.shorts, methods=methods, note=note, gold=pooled)
            if not inputs.own_methods and len(np.unique(gold.folds)) > 1:
                yield _with_some_missing(pooled)


@dataclass(frozen=True)
class LongForms:
    """Long forms found in the crawl, with no list to choose from."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        for gold in gold_sets(inputs):
            if gold.web is None:
                raise InputError(f"{inputs.data} has no folder crawl/ to find long forms in; give --index")
            shorts = gold.asked.forms.shorts
            named = gold.web.search_many(shorts, [""] * len(shorts), k=0).counts > 0
            note = "A long form is right if it has a gold form's main words. Other senses count as wrong."
            yield FindingTask(
                name=gold.name,
                cases=shorts,
                methods=["default"],
                subsets={"in crawl": named},
                note=note,
                gold=gold,
            )
