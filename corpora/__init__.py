"""Data in, typed values out. Nothing here scores anything."""

from typing import TYPE_CHECKING

from indexer.exports import lazy_exports

if TYPE_CHECKING:
    from corpora.readers import read_names, read_records
    from corpora.records import Authorship, Columns, Record

__all__ = ["Authorship", "Columns", "Record", "read_names", "read_records"]

__getattr__ = lazy_exports(
    __name__,
    {
        "Authorship": ".records",
        "Columns": ".records",
        "Record": ".records",
        "read_names": ".readers",
        "read_records": ".readers",
    },
)
