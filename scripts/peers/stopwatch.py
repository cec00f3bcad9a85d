"""Timing for the speed comparisons: whole processes, and calls within this one."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

NAMELINK = [sys.executable, "-m", "linker"]


class Cost(NamedTuple):
    wall: float
    cpu: float  # of all its threads and workers
    peak_mib: float = 0  # of its largest process

    def __str__(self) -> str:
        return f"{self.wall:.3g} s ({self.cpu:.3g} s of CPU)"

    def over(self, other: "Cost", scale: float = 1) -> str:
        return f"{scale * self.wall / other.wall:,.2f}x ({scale * self.cpu / other.cpu:,.2f}x in CPU time)"


def run(*command: object) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen([*map(str, command)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    assert process.stderr
    errors = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"{' '.join(map(str, command))} failed:\n{errors.decode()}")
    peak = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, peak)


def call(function: Callable[[], object]) -> Cost:
    wall, cpu = time.perf_counter(), time.process_time()
    function()
    return Cost(time.perf_counter() - wall, time.process_time() - cpu)


def best_of(rounds: int, *trials: Callable[[], Cost]) -> list[Cost]:
    """Each trial's least cost. They take turns, so that a busy spell falls on all of them."""
    results = [[trial() for trial in trials] for _ in range(rounds)]
    return [Cost(*map(min, zip(*costs, strict=True))) for costs in zip(*results, strict=True)]


def size_of(folder: Path) -> int:
    return sum(file.stat().st_size for file in folder.iterdir())
