"""The `index` argument of the public functions: a snapshot's path, any search engine, or none."""

from os import PathLike

import indexer
from indexer.engine import SearchEngine

Index = str | PathLike[str] | SearchEngine | None


def open_web(index: Index) -> SearchEngine | None:
    return indexer.open_snapshot(index) if isinstance(index, str | PathLike) else index
