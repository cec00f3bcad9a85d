"""Chains of merges that join two names which were also decided to be separate."""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple


class Place(NamedTuple):
    """Where a decision was written."""

    file: str
    line: int
    turn: int  # the file's position among those combined

    def __str__(self) -> str:
        return f"{self.file}, row {self.line}"


class Claim(NamedTuple):
    a: str
    b: str
    same: bool
    place: Place


_Links = Mapping[str, Sequence[tuple[str, Claim]]]


def clashing_merges(claims: Sequence[Claim]) -> Iterator[tuple[Claim, list[Claim]]]:
    """Each separation whose names are joined, with a shortest chain: of later files' merges if it can."""
    links: dict[str, list[tuple[str, Claim]]] = defaultdict(list)
    for claim in claims:
        if claim.same:
            links[claim.a].append((claim.b, claim))
            links[claim.b].append((claim.a, claim))
    groups: dict[str, str] = {}
    for name in links:
        if name not in groups:
            groups.update(dict.fromkeys(_reach(links, name), name))
    for claim in claims:
        if not claim.same and claim.a in groups and groups[claim.a] == groups.get(claim.b):
            steps = _reach(links, claim.b, claim.a, after=claim.place.turn)
            if claim.a not in steps:
                steps = _reach(links, claim.b, claim.a)
            chain, name = [], claim.a
            while step := steps[name]:
                name, link = step
                chain.append(link)
            yield claim, chain


def _reach(
    links: _Links, start: str, goal: str | None = None, after: int = -1
) -> dict[str, tuple[str, Claim] | None]:
    """The names that merges reach, each with its step back towards the start."""
    steps: dict[str, tuple[str, Claim] | None] = {start: None}
    queue = deque([start])
    while queue and goal not in steps:
        name = queue.popleft()
        for other, claim in links[name]:
            if other not in steps and claim.place.turn > after:
                steps[other] = name, claim
                queue.append(other)
    return steps
