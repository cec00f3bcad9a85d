"""Rebuilding a model that namelink ships with."""

import tempfile
from pathlib import Path
from pkgutil import resolve_name

from indexer.errors import InputError
from linker.evaluation.inputs import Inputs
from linker.learning.table import REBUILDERS
from linker.results import result_file


def rebuild_shipped(
    name: str, data: Path | None, out: Path, index: Path | None = None, seed: int = 0
) -> None:
    """`data` is laid out as for `namelink bench`."""
    if name not in REBUILDERS:
        raise InputError(f"no shipped model is called {name!r}; choose from {', '.join(REBUILDERS)}")
    if data is None or not data.exists():
        raise InputError("--shipped needs --data, a folder of benchmark data")
    with tempfile.TemporaryDirectory(prefix="namelink-") as scratch, result_file(out) as draft:
        resolve_name(REBUILDERS[name])(Inputs(data, index, Path(scratch), seed), draft)
