"""Warn of names that a filtered snapshot was not built to find."""

import warnings
from collections.abc import Iterable

from indexer.engine import SearchEngine

_NAMES_SHOWN = 3


class OutsideFilter(UserWarning):
    """Some names are not on the list that the snapshot was built with, so their pages may be missing."""


def warn_outside_filter(engine: SearchEngine | None, names: Iterable[str]) -> list[str]:
    """Warn of the names that a snapshot's `--names` list leaves out, and return them.

    It costs nothing for a snapshot without a list, another engine, or none.
    """
    outside: list[str] = engine.outside_filter(names) if engine and hasattr(engine, "outside_filter") else []
    if outside:
        shown = "; ".join(outside[:_NAMES_SHOWN]) + ("; …" if len(outside) > _NAMES_SHOWN else "")
        warnings.warn(
            f"the snapshot keeps only pages that mention its --names list, which lacks {len(outside):,} of "
            f"these names ({shown}), so their pages may be missing; add them to the list and index again",
            OutsideFilter,
            stacklevel=2,
        )
    return outside
