"""The main job: from records to entities and people."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

import indexer
from corpora.readers import Source, read_records
from corpora.records import Columns, Record
from corpora.tables import write_csv
from indexer.errors import InputError
from indexer.workers import Progress, Workers, no_progress
from linker.kinds import Kind, kind_named
from linker.organisations.recognition import kind_for
from linker.people import find
from linker.people.previous import KEPT_DECISIONS
from linker.results import check_folder, result_folder
from linker.review.content import write_report
from linker.review.decisions import read_decisions, write_decisions
from linker.split import tables
from linker.split.evidence import candidate_pairs
from linker.split.model import Model
from linker.split.pooling import pool_names
from linker.split.queue import Focus, read_earlier_doubts, review_queue
from linker.split.report import report_content
from linker.split.resolve import resolve
from linker.split.run import Run
from linker.web import Index, open_web

File = str | PathLike[str]

FILES = ("entities.csv", "links.csv", "report.html", KEPT_DECISIONS, *find.FILES)

_STEPS = 6


@dataclass(frozen=True, eq=False)
class Linked:
    """Arrow tables, with the columns of the CSV files of the same names."""

    entities: pa.Table
    links: pa.Table
    authorships: pa.Table
    people: pa.Table
    conflicts: pa.Table
    redirects: pa.Table
    changes: pa.Table
    summary: dict[str, int]
    _run: Run = field(repr=False)

    def write(self, out: File) -> None:
        """The tables and the report, into a folder."""
        with (
            result_folder(out, "link") as folder,
            ThreadPoolExecutor(1) as beside,
        ):  # Arrow lets go of the GIL
            written = beside.submit(self._write_tables, folder)
            write_report(report_content(self._run, self.summary), folder / "report.html")
            written.result()

    def _write_tables(self, folder: Path) -> None:
        write_csv(self.entities, folder / "entities.csv")
        write_csv(self.links, folder / "links.csv")
        write_decisions(self._run.decisions, folder / KEPT_DECISIONS)
        self._run.people.write(folder)


def link(
    records: Source,
    *,
    index: Index = None,
    out: File | None = None,
    kind: str | None = None,
    decisions: Any = None,
    previous: File | None = None,
    focus: File | Sequence[str] | None = None,
    model: File | Model | None = None,
    columns: Columns | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Linked:
    """Work out which names are one entity, and who stands behind each authorship.

    `decisions` is a reviewer's table, or a list of files in which later ones win. `previous` is an earlier
    run's folder. `focus` is a file or list of names, or an affiliation. With `out`, results are written there.
    """
    workers, web = Workers(jobs, scheduler), open_web(index)
    if out is not None:
        check_folder(out, "link", FILES)
    earlier = read_earlier_doubts(previous)
    decided = read_decisions(previous and Path(previous, KEPT_DECISIONS), *decision_sources(decisions))
    wanted = Focus.of(focus)
    progress("Reading records", 0, _STEPS)
    read, the_kind = read_named_records(records, columns, kind)
    scorer = model if isinstance(model, Model) else Model.load(the_kind, model)
    progress("Finding similar names", 1, _STEPS)
    pools = pool_names(read, the_kind)
    indexer.warn_outside_filter(web, pools.profiles.names)
    answers = pools.numbered(decided.names, the_kind)
    pairs = candidate_pairs(pools.profiles, the_kind, web, workers, pools.pairs_of(answers))
    progress("Weighing the evidence", 2, _STEPS)
    scored = scorer.score(pairs, web, workers)
    resolution = resolve(pools, scored, the_kind, answers)
    progress("Telling namesakes apart", 4, _STEPS)
    people = find.find_people(
        pools.profiles,
        resolution.entities[pools.leaders],
        the_kind,
        web=web,
        decisions=decided,
        previous=previous,
    )
    progress("Writing results", 5, _STEPS)
    queue = review_queue(pools, resolution, the_kind, wanted, earlier)
    run = Run(pools, scorer, scored, resolution, queue, people, decided, web)
    linked = Linked(
        tables.entities_table(run),
        tables.links_table(run),
        **{table: getattr(people, table) for table in find.TABLES},
        summary=tables.summary(run, unused_decisions=len(decided.names) - len(answers)),
        _run=run,
    )
    if out is not None:
        linked.write(out)
    return linked


def read_named_records(
    source: Source, columns: Columns | None, kind: str | None
) -> tuple[list[Record], Kind]:
    """The records, and the kind of their names, which must be asked for if it plainly is not people."""
    records = read_records(source, columns, kind_named(kind or "person").name)
    label = ", ".join(dict.fromkeys(record.source for record in records if record.source)) or "the input"
    if not any(record.authorships for record in records):
        raise InputError(f"{label} holds no names")
    sample = np.linspace(0, len(records) - 1, min(len(records), 5000)).astype(int).tolist()
    return records, kind_for(kind, [one.name for at in sample for one in records[at].authorships], label)


def decision_sources(decisions: Any) -> list[Any]:
    """A list is several files, unless it is the rows of one table."""
    several = isinstance(decisions, list | tuple) and not any(isinstance(row, dict) for row in decisions)
    return list(decisions) if several else [decisions]
