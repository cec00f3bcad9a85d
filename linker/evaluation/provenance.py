"""The software behind a run, so that its figures can be traced and stale work is never resumed."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version
from pathlib import Path

import corpora
import indexer
import linker

_LIBRARIES = "namelink", "numpy", "scipy", "scikit-learn", "numba", "pyarrow", "rapidfuzz", "selectolax"


@cache
def versions() -> dict[str, str]:
    """`source` is a checksum of namelink's code and models, which tells checkouts of one version apart."""
    source = hashlib.sha256()
    for package in indexer, corpora, linker:
        for path in sorted(Path(package.__path__[0]).rglob("*")):
            if path.suffix in (".py", ".json"):
                source.update(path.read_bytes())
    libraries = {name: version(name) for name in _LIBRARIES}
    return {**libraries, "python": platform.python_version(), "source": source.hexdigest()[:16]}
