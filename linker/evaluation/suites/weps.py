"""Namesakes on web pages: the learned default, and the tables of the two published systems."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any

import numpy as np

from indexer.errors import InputError
from linker.evaluation.cluster_metrics import CLUSTER_METRICS
from linker.evaluation.folds import assign_folds
from linker.evaluation.inputs import Inputs
from linker.evaluation.suite import Metric, Outcomes, Task
from linker.namesakes.batches import cluster_pages
from linker.namesakes.campaigns import lessons, read_campaigns, read_pseudonyms, with_bodies, with_metadata
from linker.namesakes.labelled import Labelled
from linker.namesakes.learned import Learned
from linker.namesakes.model import Model, input_kind
from linker.namesakes.pipeline import Clusterer
from linker.namesakes.tagging import Rules, Tagger
from linker.namesakes.training import fit_model, with_field_judge
from linker.registry import build, part, spec_of

_METRICS = {metric.name: metric for metric in CLUSTER_METRICS}
_BCUBED = CLUSTER_METRICS[:3]
_PURITY = tuple(_METRICS[name] for name in ("purity_f", "purity_f_02", "purity", "inverse_purity"))
_SYSTEMS = "learned", "thesis", "framework", "pipeline", "all_in_one", "one_in_one"
# No one threshold is fair to every row: longer texts and fewer dimensions make strangers more alike.
_SPARSE, _DENSE = "clustering=average(threshold=0.01|0.03)", "clustering=average(threshold=0.05|0.2|0.6)"
_FROM_WIKIPEDIA = {
    "Alexander Macomb", "David Lodge", "George Clinton", "John Kennedy", "Michael Howard", "Paul Collins",
    "Tony Abbott",
}  # fmt: skip


@dataclass(kw_only=True, eq=False)
class NamesakeTask(Task):
    """A case is a name. The learned default is fitted to `lessons` afresh, never to a name that it sorts."""

    names: Sequence[Labelled]
    lessons: Sequence[Labelled]
    seed: int

    def build(self, spec: str) -> Any:
        return build(spec, "clusterer")

    def evaluate(self, method: Clusterer) -> Outcomes:
        rows = [
            one.score(cluster_pages(one.pages, clusterer)).columns()
            for one, clusterer in zip(self.names, self._held_out(method), strict=True)
        ]
        return {metric.name: np.array([row[metric.name] for row in rows]) for metric in self.metrics}

    def _held_out(self, method: Clusterer) -> list[Clusterer]:
        if not isinstance(method, Learned) or method.model:
            return [method] * len(self.names)
        shared = set(self.cases) & {one.pages.name for one in self.lessons}
        folds = assign_folds(self.cases, self.seed) if shared else np.zeros(len(self.cases), np.int64)
        fitted = {}
        for fold in np.unique(folds):
            held = {self.cases[case] for case in np.flatnonzero(folds == fold).tolist()}
            others = [one for one in self.lessons if one.pages.name not in held]
            fitted[fold] = replace(method, fitted=self.fit(others))
        return [fitted[fold] for fold in folds]

    def fit(self, names: Sequence[Labelled]) -> Model:
        return fit_model(names, input_kind(self.names[0].pages), self.seed)


class PseudonymTask(NamesakeTask):
    """Only the judge for a crawl of one field learns from pseudonyms."""

    def fit(self, names: Sequence[Labelled]) -> Model:
        return with_field_judge(Learned().fitted, names)


def _tasks(
    inputs: Inputs,
    sets: dict[str, list[Labelled]],
    learn_from: Sequence[Labelled],
    methods: Sequence[str],
    metrics: Sequence[Metric],
) -> Iterator[NamesakeTask]:
    if not any(sets.values()):
        raise InputError(f"{inputs.data} has no names of the kind that this suite needs")
    for title, names in sets.items():
        if names:
            yield NamesakeTask(
                name=title,
                cases=[one.pages.name for one in names],
                methods=methods,
                metrics=metrics,
                subsets=_origins(names),
                note="" if inputs.data else "Made-up search results in the layout of WePS.",
                plot=("bcubed_recall", "bcubed_precision") if metrics[0] in _BCUBED else None,
                names=names,
                lessons=learn_from,
                seed=inputs.seed,
            )


def _origins(names: Sequence[Labelled]) -> dict[str, Any]:
    """Where WePS-1's training names came from. Those from the US Census have no snippets."""
    wikipedia = np.array([one.pages.name in _FROM_WIKIPEDIA for one in names])
    census = np.array([not one.has_snippets for one in names])
    return {"ECDL": ~wikipedia & ~census, "Wikipedia": wikipedia, "Census": census} if wikipedia.any() else {}


def _tagged(tagger: Tagger, *features: str) -> list[str]:
    return [name if tagger == Rules() else f"{name}(tagger={spec_of(tagger)})" for name in features]


@dataclass(frozen=True)
class Weps:
    """Namesakes on web pages: the learned default, cross-validated by name, against presets and baselines."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        campaigns = read_campaigns(inputs)
        sets: dict[str, list[Labelled]] = {}
        for title, names in campaigns.items():
            sets |= {f"{title} pages": with_bodies(names), f"{title} metadata": with_metadata(names)}
        return _tasks(inputs, sets, lessons(campaigns), _SYSTEMS, CLUSTER_METRICS)


@dataclass(frozen=True)
class WepsTransfer:
    """The learned default on one campaign's metadata, trained within that campaign or on the other."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        campaigns = {title: with_metadata(names) for title, names in read_campaigns(inputs).items()}
        if len(campaigns) < 2:
            raise InputError(f"{inputs.data} needs both campaigns, as weps1* and weps2*")
        for tested, other in permutations(campaigns):
            for source, how in (tested, "cross-validated"), (other, f"trained on {other}"):
                sets = {f"{tested} metadata, {how}": campaigns[tested]}
                yield from _tasks(inputs, sets, lessons({source: campaigns[source]}), ["learned"], _BCUBED)


@dataclass(frozen=True)
class Pseudonyms:
    """Namesakes in a crawl of one field: one to eight of a bibliography's authors, given one name."""

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        names = read_pseudonyms(inputs)
        if not names:
            raise InputError(f"{inputs.data} needs records.jsonl and a crawl/ that mentions its authors")
        alone = np.array([len(one.people) == 1 for one in names])
        yield PseudonymTask(
            name="pseudonyms",
            cases=[one.pages.name for one in names],
            methods=_SYSTEMS,
            metrics=_BCUBED,
            subsets={"one person": alone, "several people": ~alone},
            note="Authors whose surnames are unique, renamed so that they are namesakes.",
            names=names,
            lessons=names,
            seed=inputs.seed,
        )


@dataclass(frozen=True)
class WepsThesis:
    """Single link on whole pages: each feature and combination of the thesis, at thresholds .1 and .2."""

    tagger: Tagger = part("tagger", Rules())

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        entities, targeted = _tagged(self.tagger, "entities", "targeted_entities")
        own_host, five = "link_hosts(own=true)", f"[tokens, link_domains, {entities}, {targeted}, url_tokens]"
        rows = [
            *("tokens", entities, targeted, "link_hosts", own_host),
            *("link_domains", "link_domains(own=true)", "url_tokens"),
            *(f"[tokens, {entities}, {own_host}]", five, f"[{entities}, {own_host}], combination=maximum"),
            *(f"[tokens, {own_host}], combination=average", f"{five}, combination=average"),
        ]
        methods = [f"thesis(features={row}, clustering=single(threshold=0.1|0.2))" for row in rows]
        campaigns = read_campaigns(inputs)
        sets = {f"{title} pages": with_bodies(names) for title, names in campaigns.items()}
        return _tasks(inputs, sets, lessons(campaigns), methods, _PURITY)


@dataclass(frozen=True)
class WepsFramework:
    """The comparisons of Guerreiro et al.: extraction, features, weighting and clustering, one at a time.

    They are made on the names that have snippets: on their pages if there are any, and on their metadata.
    """

    tagger: Tagger = part("tagger", Rules())

    def tasks(self, inputs: Inputs) -> Iterator[Task]:
        entities, nouns, terms = _tagged(self.tagger, "entities", "nouns", "terms")
        others = f"{terms}|{nouns}|bigrams|[{entities}, {nouns}]|[{terms}, {entities}]"
        rows = [
            f"features=tokens|{entities}, facts=biography|none, {_SPARSE}",
            f"features={others}, facts=none, {_SPARSE}",
            f"features=tokens(stem=false), weighting=tf_idf|soft_tf_idf, facts=none, {_SPARSE}",
            f"features=tokens|{entities}, weighting=lsa|lda, facts=none, {_DENSE}",
            f"features={entities}, weighting=lsa|lda, {_DENSE}",
            "clustering=single(threshold=0.05|0.1|0.2)|complete|two_stage, facts=none",
        ]
        campaigns = read_campaigns(inputs)
        for title, names in campaigns.items():
            metadata = with_metadata(names)
            bodies = with_bodies(one for one in names if one.has_snippets)
            for some, kind, start, more in [
                (metadata, "metadata", "", []),
                (
                    bodies,
                    "pages",
                    "extraction=body, ",
                    [f"framework(extraction=main_text|windows, facts=biography|none, {_SPARSE})"],
                ),
            ]:
                methods = [f"framework({start}{row})" for row in rows] + more
                if some:
                    yield from _tasks(inputs, {f"{title} {kind}": some}, lessons(campaigns), methods, _BCUBED)
