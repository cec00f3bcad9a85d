"""Work that methods share, kept apart for each search engine."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from indexer.engine import SearchEngine
from linker.profiles import Profiles

T = TypeVar("T")


def once_for(profiles: Profiles, web: SearchEngine | None, key: Hashable, compute: Callable[[], T]) -> T:
    """`Profiles.once`, for work that depends on the engine too."""
    # The engine is kept beside the result, so that no later engine can take its id.
    return profiles.once((key, id(web)), lambda: (web, compute()))[1]
