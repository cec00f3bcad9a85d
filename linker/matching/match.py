"""From two lists to each left row's entity in the right list, or none."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa

import indexer
from corpora.readers import Source, read_records
from corpora.records import Columns
from corpora.tables import write_csv
from indexer.workers import Progress, Workers, no_progress
from linker.blocking import distinct, unpack
from linker.kinds import kind_named
from linker.matching import tables
from linker.matching.answers import answer
from linker.matching.candidates import candidate_pairs
from linker.matching.lists import Lists
from linker.matching.name_scores import NameScorer
from linker.matching.report import report_content
from linker.matching.reviewed import reviewed_rows
from linker.matching.run import Run
from linker.matching.weighing import weigh
from linker.methods.contexts import name_mentions
from linker.organisations.recognition import kind_for
from linker.results import check_folder, result_folder
from linker.review.content import write_report
from linker.review.decisions import read_decisions
from linker.split.link import File, decision_sources
from linker.split.model import Model
from linker.web import Index, open_web

FILES = ("matches.csv", "report.html")


@dataclass(frozen=True, eq=False)
class Matched:
    matches: pa.Table  # with the columns of matches.csv
    summary: dict[str, int]
    _run: Run = field(repr=False)

    def write(self, out: File) -> None:
        """The table and the report, into a folder."""
        with result_folder(out, "match") as folder:
            write_csv(self.matches, folder / "matches.csv")
            write_report(report_content(self._run, self.summary), folder / "report.html")


def match(
    left: Source,
    right: Source,
    *,
    index: Index = None,
    out: File | None = None,
    kind: str | None = None,
    one_to_one: bool = False,
    decisions: Any = None,
    model: File | Model | None = None,
    columns: Columns | None = None,
    right_columns: Columns | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Matched:
    """Find each left row's entity in the right list, or none. Columns that both lists have are evidence.

    With `one_to_one`, no right row is given to two left rows. `columns` apply to both lists, unless
    `right_columns` is given. With `out`, results are written there.
    """
    workers, web = Workers(jobs, scheduler), open_web(index)
    if out is not None:
        check_folder(out, "match", FILES)
    decided = read_decisions(*decision_sources(decisions))
    progress("Reading the lists", 0, 0)
    kind = model.kind.name if isinstance(model, Model) else kind
    the_kind = kind_named(kind or "person")
    sides = (
        read_records(left, columns, the_kind.name),
        read_records(right, right_columns or columns, the_kind.name),
    )
    for records in sides:
        names = (one.name for record in records for one in record.authorships)
        kind_for(kind, names, records[0].source or "the list")
    model = model if isinstance(model, Model) else Model.load(the_kind, model)
    lists = Lists.of(*sides, model.kind)
    reviewed = reviewed_rows(lists, decided, one_to_one)

    progress("Finding candidates", 0, 0)
    declared = np.zeros(0, np.int64)
    if web is not None:
        indexer.warn_outside_filter(web, lists.profiles.names)
        name_mentions(lists.profiles, web, workers)
        declared = model.kind.witness(lists.profiles, web, workers)[0]
    pairs = candidate_pairs(lists, model.kind, declared, workers)
    named = np.array([bool(name) for name in lists.names])
    pairs = distinct(np.concatenate([pairs[named[np.array(unpack(pairs))].all(axis=0)], reviewed.accepted]))

    scorer = NameScorer(lists.profiles, model, web, workers)
    weighed = weigh(lists, pairs, scorer, reviewed, progress)
    progress("Writing results", 0, 0)
    run = Run(lists, scorer, weighed, answer(lists, weighed, reviewed, one_to_one), decided)
    matched = Matched(tables.matches_table(run), tables.summary(run, reviewed.used), run)
    if out is not None:
        matched.write(out)
    return matched
