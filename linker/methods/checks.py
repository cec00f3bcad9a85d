"""What a method refuses: an option out of its range, or a missing snapshot."""

from indexer.engine import SearchEngine
from indexer.errors import InputError


def check_range(part: object, option: str, low: float, high: float) -> None:
    value = getattr(part, option)
    if not low <= value <= high:
        raise InputError(f"the option {option} must be from {low:,} to {high:,}, not {value}")


def needed(web: SearchEngine | None) -> SearchEngine:
    if web is None:
        raise InputError("this method searches a crawl; give a snapshot with --index")
    return web
