"""A preferred name in the order, or in the separate parts, that a file has its names in."""

from collections.abc import Sequence

from indexer.search.name_order import SUFFIXES, natural_order


def is_inverted(name: str) -> bool:
    """ "Ullman, Jeffrey" is; "Walter Sedelow, Jr." is not."""
    return any(part.strip(" .").lower() not in ("", *SUFFIXES) for part in name.split(",")[1:])


def halves(name: str, old_family: str) -> tuple[str, str]:
    """The given names and the family name, which starts where another spelling's does if that can be seen."""
    if is_inverted(name):
        family, _, given = name.partition(",")
        return given.strip(), family.strip()
    words = natural_order(name).split()
    suffix = f", {words.pop()}" if len(words) > 2 and words[-1].lower().rstrip(".") in SUFFIXES else ""
    firsts = old_family.casefold().split()[:1]
    starts = (
        place for place, word in enumerate(words) if place and (word.islower() or [word.casefold()] == firsts)
    )
    start = next(starts, len(words) - 1)
    return " ".join(words[:start]) + suffix, " ".join(words[start:])


def inverted(name: str, old_family: str) -> str:
    given, family = halves(name, old_family)
    return f"{family}, {given}" if given else family


def new_parts(name: str, old: Sequence[str], family_at: int) -> list[str]:
    """For parts in spoken order. Those after the given names stay if the new name has them."""
    spoken = natural_order(name)
    for kept in range(1, family_at + 1):
        if old[family_at] and spoken.endswith(tail := " " + " ".join(filter(None, old[kept:]))):
            return [spoken.removesuffix(tail), *[""] * (kept - 1), *old[kept:]]
    parts = [""] * len(old)
    parts[0], parts[family_at] = halves(name, old[family_at])
    return parts
