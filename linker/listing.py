"""Everything that a spec can name, as a table."""

import pyarrow as pa

from indexer.errors import InputError
from linker.registry import describe, parts


def list_methods(kind: str | None = None) -> pa.Table:
    """A row for each method and part, plug-ins included: its kind, name, default spec and summary."""
    if kind is not None and kind not in parts():
        raise InputError(f"there is no kind of part {kind!r}; choose from {', '.join(parts())}")
    return pa.Table.from_pylist(
        [
            {"kind": one, "name": spec.partition("(")[0], "spec": spec, "summary": summary}
            for one in ([kind] if kind else parts())
            for spec, summary in describe(one)
        ]
    )
