"""`expand`: each short form's best long forms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any

import numpy as np
import pyarrow as pa

import indexer
from corpora.readers import read_names
from corpora.tables import write_csv
from indexer.engine import SearchEngine
from indexer.errors import InputError
from indexer.workers import Progress, Workers, no_progress
from linker.adaptive.account import Account, rank_with_account
from linker.adaptive.escalation import Escalation
from linker.adaptive.ranking import Ranking
from linker.registry import build, spec_of
from linker.results import result_file
from linker.short_forms.discovery import discover
from linker.short_forms.forms import TOP, Asked, Expander, Forms
from linker.short_forms.gold import labelled, read_pairs
from linker.short_forms.model import Default
from linker.web import Index, open_web

MAX_TOP = 100
MATCH, OTHER, NONE_FOUND = "match", "other", "no good long form"


@dataclass(frozen=True)
class Expansion:
    table: pa.Table  # short, long, rank, score, decision, url
    unresolved: list[str]  # the short forms with no good long form
    method: str  # the spec, with its threshold if one was fitted
    account: Account | None  # of an adaptive method


def expand(
    shorts: Any,
    longs: Any = None,
    *,
    index: Index = None,
    method: str | Expander = "default",
    top: int = TOP,
    labels: Any = None,
    out: str | PathLike[str] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Expansion:
    """Rank long forms for each short form. Either list is a file with a form on each line, or strings.

    Without `longs`, they are found in the crawl. `labels` is a table of right pairs (short, long), on which
    a method that learns is fitted first: the default's weights, or an adaptive method's threshold.
    """
    expander, web, workers = build(method, "expander"), open_web(index), Workers(jobs, scheduler)
    if not 1 <= top <= MAX_TOP:
        raise InputError(f"top must be from 1 to {MAX_TOP}, not {top}")
    if web is None and longs is None:
        raise InputError("give a list of long forms, or a snapshot with --index to find them in")
    if web is None and expander.needs_web:
        raise InputError(f"{spec_of(expander)} searches a crawl; give a snapshot with --index")
    if isinstance(expander, Escalation):
        workers = Workers(1)  # its account counts the pages that this process reads
    forms = Forms(
        _read(shorts), [] if longs is None else _read(longs), top, workers=workers, progress=progress
    )
    indexer.warn_outside_filter(web, [*forms.shorts, *forms.longs])
    if labels is not None:
        expander = _fitted(expander, read_pairs(labels), forms, web)
    if longs is None and web is not None:
        forms, ranking, account = rank_found(expander, forms, web)
    else:
        ranking, account = rank_with_account(expander, Asked.of(forms), web)
    resolved = set(ranking.cases[ranking.good].tolist())
    table = _table(forms, ranking.top(top), 0 if longs is None else min(top, len(forms.longs)), web)
    if out is not None:
        with result_file(out) as draft:
            write_csv(table, draft)
    unresolved = [form for short, form in enumerate(forms.shorts) if short not in resolved]
    return Expansion(table, unresolved, spec_of(expander), account)


def rank_found(expander: Expander, forms: Forms, web: SearchEngine) -> tuple[Forms, Ranking, Account | None]:
    """The long forms that the crawl gives. A method other than the default ranks them as it would a list."""
    forms, ranking = discover(forms, web)
    if type(expander) is Default or not forms.longs:
        return forms, ranking, None
    return forms, *rank_with_account(expander, Asked.of(forms), web)


def _read(source: Any) -> list[str]:
    forms = read_names(source)
    where = source if isinstance(source, str | PathLike) else "the list"
    if not forms:
        raise InputError(f"{where} has no form; write one on each line")
    return forms


def _fitted(
    expander: Any, pairs: Sequence[tuple[str, str]], forms: Forms, web: SearchEngine | None
) -> Expander:
    """The labelled short forms are ranked against the user's long forms and their own."""
    if not (hasattr(expander, "fit") and getattr(expander, "learns", True)):
        raise InputError(f"{spec_of(expander)} has nothing to fit; leave out --labels")
    shorts = list(dict.fromkeys([*forms.shorts, *(short for short, _ in pairs)]))
    longs = list(dict.fromkeys([*forms.longs, *(long for _, long in pairs)]))
    fitted: Expander = expander.fit(
        labelled(pairs, replace(forms, shorts=shorts, longs=longs, k=TOP, ties=True)), web
    )
    return fitted


def _table(forms: Forms, ranking: Ranking, rows_each: int, web: SearchEngine | None) -> pa.Table:
    """Long forms with no evidence, and so no score, bring each short form up to `rows_each` rows."""
    starts = np.searchsorted(ranking.cases, np.arange(len(forms.shorts) + 1)).tolist()
    urls = {page: web.url(page) for page in set(ranking.pages.tolist()) if web is not None and page >= 0}
    entries = list(zip(*(column.tolist() for column in ranking[1:]), strict=True))
    rows: list[Any] = []
    for short, start, end in zip(forms.shorts, starts, starts[1:], strict=False):
        own = entries[start:end]
        if len(own) < rows_each:
            listed = {entry[0] for entry in own}
            own += [(long, None, False, -1) for long in range(rows_each) if long not in listed][
                : rows_each - len(own)
            ]
        otherwise = OTHER if any(good for _, _, good, _ in own) else NONE_FOUND
        rows += [
            (
                short,
                forms.longs[long],
                rank,
                score and float(f"{score:.6g}"),
                MATCH if good else otherwise,
                urls.get(page),
            )
            for rank, (long, score, good, page) in enumerate(own, 1)
        ] or [(short, None, 1, None, NONE_FOUND, None)]
    text = pa.string()
    schema = pa.schema(
        {
            "short": text,
            "long": text,
            "rank": pa.int64(),
            "score": pa.float64(),
            "decision": text,
            "url": text,
        }
    )
    return pa.table(list(map(list, zip(*rows, strict=True))), schema=schema)
