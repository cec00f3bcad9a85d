"""`namelink bench`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from linker.cli import options
from linker.cli.console import counted, progress_bar, say

if TYPE_CHECKING:
    from linker.evaluation.runner import Benchmark


def command(
    suite: Annotated[
        str | None, Argument(metavar="[SUITE]", help="A suite's name or spec. Leave it out to list them.")
    ] = None,
    data: Annotated[
        Path | None,
        Option("--data", metavar="DIR", help="Gold data: a folder or a file. Default: generated data."),
    ] = None,
    out: Annotated[Path | None, Option("--out", metavar="DIR", help="The folder for the results.")] = None,
    method: Annotated[
        list[str] | None,
        Option("--method", metavar="SPEC", help="A method, or a sweep such as 'hosts(k=10|50)'. Repeatable."),
    ] = None,
    methods: Annotated[
        Path | None, Option("--methods", metavar="FILE", help="A file with a spec or sweep on each line.")
    ] = None,
    baseline: Annotated[
        str | None, Option("--baseline", metavar="SPEC", help="Test against this. Default: the best method.")
    ] = None,
    index: Annotated[
        Path | None,
        Option("--index", metavar="SNAPSHOT", help="Search this. Default: index the crawl/ beside the data."),
    ] = None,
    snapshots: Annotated[
        Path | None,
        Option("--snapshots", metavar="DIR", help="Keep the crawls' snapshots here, for later runs."),
    ] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    as_json: options.Json = False,
) -> None:
    """Score methods on a benchmark suite.

    The report has intervals and significance tests. An interrupted run goes on where it stopped
    when it is given the same --out.

    Example: namelink bench short-forms --method letters --method 'hosts(k=5|10|20)' --out results
    """
    from linker.registry import describe

    if suite is None:
        for spec, summary in describe("suite"):
            print(f"{spec}\n    {summary}")
        return
    from linker.evaluation.runner import bench
    from linker.evaluation.sweeps import read_specs

    specs = [*(method or []), *(read_specs(methods) if methods else [])]
    with progress_bar() as progress:
        result = bench(
            suite, data, out=out, methods=specs, baseline=baseline, index=index, snapshots=snapshots,
            seed=seed, jobs=jobs, scheduler=scheduler, progress=progress,
        )  # fmt: skip
    if as_json:
        print(json.dumps({"run": result.run, "summary": result.summary.to_pylist()}))
    else:
        _print_summary(result)
    if result.run["resumed"]:
        say(f"Kept {counted(result.run['resumed'], 'result')} from an interrupted run.")
    if data is None:
        say("These figures are from generated data; give --data for real ones.")
    say(f"Open {out / 'report.html'}" if out else "Give --out DIR for the report, intervals and tests.")


def _print_summary(result: "Benchmark") -> None:
    metrics = {one.task.name: one.task.metrics for one in result.scored}
    heading = None
    for row in result.summary.to_pylist():
        columns = [(metric, max(len(metric.name), 8)) for metric in metrics[row["task"]]]
        if heading != (row["task"], row["subset"]):
            print("\n" * bool(heading) + f"{row['task']}: {row['subset']}, {counted(row['cases'], 'case')}")
            print(*(metric.name.rjust(width) for metric, width in columns), "method", sep="  ")
            heading = row["task"], row["subset"]
        cells = (
            ("-" if row.get(metric.name) is None else f"{row[metric.name]:z.{metric.digits}f}").rjust(width)
            for metric, width in columns
        )
        print(*cells, row["method"], sep="  ")
