"""Training the model of `link`: afresh from curated variants, or by correcting it with a reviewer's decisions."""

from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np

from corpora.readers import Source
from corpora.records import Columns, Record
from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.workers import Progress, Workers, no_progress
from linker.blocking import pack
from linker.results import result_file
from linker.review.decisions import Decisions, read_decisions
from linker.split.evidence import candidate_pairs
from linker.split.fitting import corrected, fit_model
from linker.split.labels import Variants
from linker.split.link import decision_sources, read_named_records
from linker.split.model import Model
from linker.split.pooling import pool_names
from linker.split.views import Cutter, lesson_of
from linker.web import Index, open_web

_FOLDS = 5


@dataclass(frozen=True)
class Trained:
    model: Model  # `link` takes it as `model`
    summary: dict[str, int]


def train(
    records: Source,
    *,
    variants: Any = None,
    judged: str | PathLike[str] | None = None,
    decisions: Any = None,
    index: Index = None,
    out: str | PathLike[str] | None = None,
    kind: str | None = None,
    model: str | PathLike[str] | None = None,
    columns: Columns | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Trained:
    """Fit a model to `variants`, a table of names and their entities; or correct `model` by `decisions`; or both.

    Names outside `judged`, if that list is given, have no label.
    """
    if variants is None and decisions is None:
        raise InputError("there is nothing to learn from; give --variants, --decisions or both")
    workers, web = Workers(jobs, scheduler), open_web(index)
    decided = read_decisions(*decision_sources(decisions))
    read, the_kind = read_named_records(records, columns, kind)
    if variants is None:
        fitted, summary = Model.load(the_kind, model), {}
    else:
        cutter = Cutter(Variants.read(variants, judged), the_kind, web, workers)
        views = cutter.large(read, seed, progress)
        views += cutter.sparse(views[0], seed, progress)
        progress("Fitting", 0, 0)
        whole = views[0].lesson
        summary = {
            "pairs": int(np.count_nonzero(whole.weights)),
            "same": int(whole.same[whole.weights > 0].sum()),
        }
        fitted = fit_model(the_kind, [*map(lesson_of, views)], random_state=seed)
        fitted = replace(fitted, notes={"records": len(read), **summary, "seed": seed})
    if decisions is not None:
        progress("Learning from the decisions", 0, 0)
        fitted, figures = _correct(replace(fitted, corrections={}), read, decided, web, workers, seed)
        summary |= figures
    if out is not None:
        with result_file(out) as path:
            fitted.save(path)
    return Trained(fitted, summary)


def _correct(
    model: Model,
    records: list[Record],
    decided: Decisions,
    web: SearchEngine | None,
    workers: Workers,
    seed: int,
) -> tuple[Model, dict[str, int]]:
    """The corrected model, and how many decisions it agrees with when each fifth is held out."""
    pools = pool_names(records, model.kind)
    answers = pools.numbered(decided.names, model.kind)
    answers = {pair: same for pair, same in answers.items() if pools.pools[pair[0]] != pools.pools[pair[1]]}
    if not answers:
        raise InputError("none of the decisions merges or separates two different names of these records")
    pairs = candidate_pairs(pools.profiles, model.kind, web, workers, pools.pairs_of(answers))
    scored, same = model.score(pairs, web, workers), np.array([*answers.values()])
    places = np.searchsorted(pack(pairs.canonical, pairs.candidate), pools.pairs_of(answers))
    parts = model.explain(scored, places)
    folds, agreed = np.random.default_rng(seed).permutation(len(same)) % _FOLDS, 0
    for held in (folds == fold for fold in range(_FOLDS)):
        trial = corrected(model, {part: weights[~held] for part, weights in parts.items()}, same[~held])
        log_odds = np.sum([*trial.explain(scored, places[held]).values()], axis=0)
        agreed += int(np.count_nonzero((log_odds >= 0) == same[held]))
    before = int(np.count_nonzero((scored.log_odds[places] >= 0) == same))
    return corrected(model, parts, same), {
        "decisions": len(same),
        "agreed_before": before,
        "agreed_after": agreed,
    }
