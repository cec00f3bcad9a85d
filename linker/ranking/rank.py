"""Ranks each name's candidates with one method."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pyarrow as pa

import indexer
from corpora.cases import Case, read_cases
from corpora.readers import Source, read_records
from corpora.records import Columns
from corpora.tables import write_csv
from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.store.arrays import starts_of
from indexer.workers import Progress, Workers, no_progress
from linker.adaptive.account import Account, score_with_account
from linker.evaluation.folds import learns
from linker.kinds import kind_named
from linker.methods.base import Method, Scores
from linker.methods.contexts import name_mentions
from linker.methods.searching import SearchMethod
from linker.profiles import Profiles
from linker.ranking.blocks import Batch, as_in_records, batch_of, likely_cases, profiles_for
from linker.registry import build, spec_of
from linker.results import result_file
from linker.web import Index

_PAIRS_WORTH_WORKERS = 100_000  # fewer are searched in less time than it takes to send the records


@dataclass(frozen=True)
class Ranked:
    table: pa.Table  # canonical, candidate, score: case by case, best first; null is no evidence
    method: str  # its spec, with any option that was fitted
    cases: list[Case]
    unknown: list[str]  # names of the cases that no record has
    account: Account | None  # what an adaptive method spent


def rank(
    records: Source,
    name: str | Sequence[str] | None = None,
    *,
    cases: Any = None,
    index: Index = None,
    method: str | Method | None = None,
    ranking: str = "bm25",
    everyone: bool = False,
    top: int | None = None,
    labels: Any = None,
    kind: str = "person",
    out: str | PathLike[str] | None = None,
    columns: Columns | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Ranked:
    """Score the candidates of a `name` (or several), or those that `cases` list, best first.

    A name's candidates are the names with its surname or a like spelling, or with `everyone` all names.
    `method` is a spec; the default is the model of `link`. `ranking` is how a snapshot ranks its pages.
    A method that learns is first fitted on `labels`, if given: cases with their duplicates.
    """
    names = [name] if isinstance(name, str) else list(name or ())
    if bool(names) == (cases is not None):
        raise InputError("give either --name NAME or --cases FILE")
    if everyone and not names:
        raise InputError("--everyone goes with --name; --cases lists its own candidates")
    if top is not None and top < 1:
        raise InputError(f"--top must be 1 or more, not {top}")
    named, workers = kind_named(kind), Workers(jobs, scheduler)
    chosen = build(f"model(kind={named.name})" if method is None else method)
    web = _open(index, ranking)
    if chosen.needs_web and web is None:
        raise InputError(f"{spec_of(chosen)} searches a crawl; give a snapshot with --index")
    listed = [] if names else read_cases(cases)
    labelled = [] if labels is None else _labelled(labels, chosen)
    progress("Reading records", 0, 0)
    profiles = profiles_for(read_records(records, columns, named.name), listed + labelled, named)
    if names:
        names = list(dict.fromkeys(as_in_records(one, profiles, named) for one in names))
        listed = _against_all(names, profiles) if everyone else likely_cases(names, profiles, named)
    batch = batch_of(listed, profiles)
    used = [profiles.names[one] for one in np.union1d(batch.pairs.canonical, batch.pairs.candidate).tolist()]
    indexer.warn_outside_filter(web, used)
    if labelled:
        progress("Fitting", 0, 0)
        examples = batch_of(labelled, profiles)
        chosen = chosen.fit(examples.pairs, examples.same, web)
    progress("Scoring", 0, 0)
    scores, account = _score(chosen, batch, web, workers)
    table = _table(listed, scores, top)
    if out is not None:
        with result_file(out) as draft:
            write_csv(table, draft)
    unknown = [profiles.names[one] for one in np.flatnonzero(profiles.record_counts == 0).tolist()]
    return Ranked(table, spec_of(chosen), listed, unknown, account)


def _open(index: Index, ranking: Any) -> SearchEngine | None:
    if isinstance(index, str | PathLike):
        return indexer.open_snapshot(index, ranking)
    if ranking != "bm25":
        raise InputError("--ranking needs --index, the path of a snapshot")
    return index


def _labelled(labels: Any, method: Method) -> list[Case]:
    if not learns(method):
        raise InputError(f"{spec_of(method)} has nothing to fit; leave out --labels")
    if not (cases := [case for case in read_cases(labels) if case.duplicates]):
        raise InputError('no case of --labels lists its "duplicates"')
    return cases


def _against_all(names: list[str], profiles: Profiles) -> list[Case]:
    return [Case(name, tuple(other for other in profiles.names if other != name)) for name in names]


def _score(
    method: Method, batch: Batch, web: SearchEngine | None, workers: Workers
) -> tuple[Scores, Account | None]:
    pairs = batch.pairs
    if not len(pairs):
        return np.zeros(0), None
    if web is not None and getattr(method, "reads_mentions", False):
        name_mentions(pairs.profiles, web, workers)
    if isinstance(method, SearchMethod) and len(pairs) >= _PAIRS_WORTH_WORKERS:
        shares = np.array_split(np.arange(len(pairs)), workers.count)
        return np.concatenate(
            list(workers.map(method.score, ((pairs.take(share), web) for share in shares)))
        ), None
    return score_with_account(method, pairs, web)


def _table(cases: list[Case], scores: Scores, top: int | None) -> pa.Table:
    """Ties are in the order of the alphabet, so that the order of the input decides nothing."""
    starts = starts_of(len(case.candidates) for case in cases)
    owners = np.repeat(np.arange(len(cases)), np.diff(starts))
    columns = {
        "case": owners,
        "canonical": pa.array([case.canonical for case in cases], pa.string()).take(owners),
        "candidate": pa.array([name for case in cases for name in case.candidates], pa.string()),
        "score": pa.array(np.asarray(scores, np.float64).round(12), from_pandas=True),
    }
    order = [("case", "ascending"), ("score", "descending"), ("candidate", "ascending")]
    table = pa.table(columns).sort_by(order).drop_columns("case")
    return table if top is None else table.filter(np.arange(len(owners)) - starts[owners] < top)
