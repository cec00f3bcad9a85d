"""A web crawl in, a search engine out."""

import warnings
from typing import TYPE_CHECKING

from indexer.errors import InputError
from indexer.exports import lazy_exports

if TYPE_CHECKING:
    from indexer.build import build_snapshot
    from indexer.coverage import warn_outside_filter
    from indexer.snapshot import Snapshot, open_snapshot
    from indexer.store.manifest import snapshot_info
    from indexer.store.verify import verify_snapshot

__all__ = [
    "InputError",
    "Snapshot",
    "build_snapshot",
    "open_snapshot",
    "snapshot_info",
    "verify_snapshot",
    "warn_outside_filter",
]

__getattr__ = lazy_exports(
    __name__,
    {
        "build_snapshot": ".build",
        "open_snapshot": ".snapshot",
        "Snapshot": ".snapshot",
        "snapshot_info": ".store.manifest",
        "verify_snapshot": ".store.verify",
        "warn_outside_filter": ".coverage",
    },
)

# Whoosh 2.7.4 has escapes and comparisons that Python 3.12+ warns about when it first compiles them.
warnings.filterwarnings("ignore", category=SyntaxWarning, module=r".*whoosh")
