"""Runs a suite: scores each method on each task, keeps finished work for a rerun, and writes the results."""

import json
import shutil
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
from filelock import FileLock, Timeout

from corpora.tables import write_csv
from indexer.errors import InputError
from indexer.workers import Progress, Workers, no_progress
from linker.evaluation.inputs import Inputs, digest_of
from linker.evaluation.provenance import versions
from linker.evaluation.suite import Suite, Task
from linker.evaluation.summary import Scored, case_table, comparison_table, summary_table
from linker.evaluation.sweeps import expand_sweeps
from linker.registry import build, spec_of
from linker.results import check_folder, result_folder

Location = str | PathLike[str]

FILES = "summary.csv", "cases.csv", "comparisons.csv", "run.json", "report.html"
UNFINISHED = ".namelink-unfinished"


@dataclass(frozen=True)
class Benchmark:
    summary: pa.Table  # a row for each task, subset and method
    cases: pa.Table  # a row for each task, method and case
    comparisons: pa.Table  # paired tests
    run: dict[str, Any]  # checksums, specs, seed, versions and times
    scored: Sequence[Scored]


def bench(
    suite: str | Suite,
    data: Location | None = None,
    *,
    out: Location | None = None,
    methods: str | Sequence[str] = (),
    baseline: str | None = None,
    index: Location | None = None,
    snapshots: Location | None = None,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress = no_progress,
) -> Benchmark:
    """Score methods on a suite's gold data, or on generated data if `data` is None.

    `methods` are specs, which may hold sweeps such as `hosts(k=10|50)`; the suite has its own by default.
    Paired tests are against `baseline`, or else against the best method. With `out`, a run that was
    interrupted goes on from the methods that it had finished. A crawl beside the gold data is indexed
    for this run alone, unless `snapshots` names a folder to keep its snapshot in.
    """
    chosen, workers = build(suite, "suite"), Workers(jobs, scheduler)
    specs = expand_sweeps([methods] if isinstance(methods, str) else methods)
    baseline = baseline and _one_spec(baseline)
    _check(data, index, seed)
    with _scratch(out) as scratch:
        inputs = Inputs(
            _path(data), _path(index), scratch, seed, workers, progress, _path(snapshots), bool(specs)
        )
        scored, resumed = [], 0
        for task in chosen.tasks(inputs):
            wanted = list(dict.fromkeys([*(specs or expand_sweeps(task.methods)), *filter(None, [baseline])]))
            key = spec_of(chosen), task.name, seed, sorted(inputs.checksums.values()), versions()
            files = {spec: scratch / f"{digest_of(key, spec)}.npz" for spec in wanted}
            resumed += sum(file.exists() for file in files.values())
            scored.append(_score(task, files, inputs))
        run = {
            "suite": spec_of(chosen),
            "seed": seed,
            "generated": data is None,
            "inputs": inputs.checksums,
            "versions": versions(),
            "seconds": {one.task.name: one.seconds for one in scored},
            "resumed": resumed,
        }
        tables = summary_table(scored, seed), case_table(scored), comparison_table(scored, seed, baseline)
        result = Benchmark(*tables, run, scored)
        if out is not None:
            _write(result, out)
    return result


def _one_spec(baseline: str) -> str:
    specs = expand_sweeps([baseline])
    if len(specs) > 1:
        raise InputError(f"the baseline must be one method, not the sweep {baseline!r}")
    return specs[0]


def _check(data: Location | None, index: Location | None, seed: int) -> None:
    if data is not None and not Path(data).exists():
        raise InputError(f"{data} does not exist; leave out --data to run on generated data")
    if data is None and index is not None:
        raise InputError("--index needs --data, since generated data comes with its own crawl")
    if seed < 0:
        raise InputError(f"the seed must be 0 or more, not {seed}")


def _path(location: Location | None) -> Path | None:
    return None if location is None else Path(location)


@contextmanager
def _scratch(out: Location | None) -> Iterator[Path]:
    """A folder for work in progress. Under `out` it stays if the run fails with something to resume."""
    if out is None:
        with tempfile.TemporaryDirectory(prefix="namelink-", ignore_cleanup_errors=True) as folder:
            yield Path(folder)
        return
    check_folder(out, "bench", FILES)
    scratch, new = Path(out, UNFINISHED).absolute(), not Path(out).exists()
    scratch.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(scratch / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"another benchmark is running in {out}; wait, or give another --out") from None
    try:
        with lock:
            yield scratch
    except InputError:
        if not any(scratch.glob("*.npz")):
            shutil.rmtree(scratch, ignore_errors=True)
            if new and not any(Path(out).iterdir()):
                Path(out).rmdir()
        raise
    shutil.rmtree(scratch, ignore_errors=True)


def _score(task: Task, files: dict[str, Path], inputs: Inputs) -> Scored:
    """Neighbours in a sweep go to one worker, since they share the most searches."""
    if not len(task.cases):
        raise InputError(f"{inputs.data} has no cases for {task.name}")
    for spec in files:
        task.build(spec)
    left = [(spec, file) for spec, file in files.items() if not file.exists()]
    size = 1 if inputs.workers.count == 1 else max(1, -(-len(left) // (2 * inputs.workers.count)))
    shares = [(task, left[start : start + size]) for start in range(0, len(left), size)]
    done = len(files) - len(left)
    inputs.progress(f"Scoring {task.name}", done, len(files))
    for count in inputs.workers.map(_evaluate, shares):
        done += count
        inputs.progress(f"Scoring {task.name}", done, len(files))
    outcomes, seconds = {}, {}
    for spec, file in files.items():
        with np.load(file) as saved:
            outcomes[spec] = dict(saved)
        seconds[spec] = round(float(outcomes[spec].pop("_seconds")), 3)
    return Scored.of(task, {**outcomes}, seconds)


def _evaluate(task: Task, share: Sequence[tuple[str, Path]]) -> int:
    for spec, file in share:
        started = time.perf_counter()
        outcomes = task.evaluate(task.build(spec))
        columns: dict[str, Any] = {name: np.asarray(column, np.float64) for name, column in outcomes.items()}
        with file.with_suffix(".draft").open("wb") as draft:
            np.savez(draft, _seconds=time.perf_counter() - started, **columns)
        file.with_suffix(".draft").replace(file)
    return len(share)


def _write(result: Benchmark, out: Location) -> None:
    from linker.evaluation.report import write_bench_report  # loads matplotlib

    with result_folder(out, "bench") as folder:
        for name, table in zip(FILES, (result.summary, result.cases, result.comparisons), strict=False):
            write_csv(table, folder / name)
        (folder / "run.json").write_text(json.dumps(result.run, indent=1) + "\n", "utf-8")
        write_bench_report(
            folder / "report.html", result.scored, result.summary, result.comparisons, result.run
        )
