"""Joining groups of authorships, as far as the facts that keep people apart allow."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet

from linker.blocking import Ints, components

Edges = tuple[Ints, Ints]


class Marks(NamedTuple):
    """Two holders with different answers to one question are never joined.

    "Which ORCID?" is a question, and so is "which author of record 17?".
    """

    holders: Ints
    questions: Ints
    answers: Ints

    @classmethod
    def stacked(cls, parts: Iterable[tuple[Ints, Ints, Ints]]) -> "Marks":
        return cls(*map(np.concatenate, zip([np.zeros(0, np.int64)] * 3, *parts, strict=True)))

    def take(self, which: Ints | NDArray[np.bool_]) -> "Marks":
        return Marks(*(column[which] for column in self))

    def on(self, groups: Ints) -> "Marks":
        """The same marks, held by each holder's group. Those of group -1 are dropped."""
        holders = groups[self.holders]
        return self._replace(holders=holders).take(holders >= 0)

    def disputed(self, groups: Ints) -> "Marks":
        """The marks whose question has several answers within their holder's group."""
        asked = groups[self.holders] << 32 | self.questions
        order = np.argsort(asked)
        differs = (np.diff(asked[order]) == 0) & (np.diff(self.answers[order]) != 0)
        return self.take(np.isin(asked, asked[order[1:][differs]]))


def joined(edges: list[Edges]) -> Edges:
    return np.concatenate([ones for ones, _ in edges]), np.concatenate([others for _, others in edges])


def join(size: int, ones: Ints, others: Ints, marks: Marks) -> Ints:
    """Each item's group once the pairs are joined in the order given, but for those that the marks forbid."""
    groups = components(size, ones, others)
    marks = marks.disputed(groups)
    if not len(marks.holders):
        return groups
    allowed = ~np.isin(groups[ones], groups[marks.holders])
    careful = np.flatnonzero(~allowed)
    allowed[careful] = _allowed(ones[careful].tolist(), others[careful].tolist(), marks)
    return components(size, ones[allowed], others[allowed])


def _allowed(ones: list[int], others: list[int], marks: Marks) -> list[bool]:
    held: dict[int, dict[int, int]] = {}
    for holder, question, answer in zip(*(column.tolist() for column in marks), strict=True):
        held.setdefault(holder, {})[question] = answer
    groups, allowed = DisjointSet(ones + others), []
    for one, other in zip(ones, others, strict=True):
        roots = groups[one], groups[other]
        few, many = sorted((held.get(root, {}) for root in roots), key=len)
        fits = few is not many and all(many.get(question, said) == said for question, said in few.items())
        if fits:
            groups.merge(*roots)
            many.update(few)
            held[groups[one]] = many
        allowed.append(fits)
    return allowed


def chains(keys: Ints, members: Ints, window: int = 1) -> Edges:
    """Each member with the next `window` that have its key: enough to connect them, in linear space."""
    order = np.argsort(keys, kind="stable")
    keys, members = keys[order], members[order]
    places = [np.flatnonzero(keys[step:] == keys[:-step]) for step in range(1, window + 1)]
    later = np.concatenate([found + step for step, found in enumerate(places, 1)])
    return members[np.concatenate(places)], members[later]


def firsts(groups: Ints) -> Ints:
    """For each group number, the place of its first member; -1 if it has none."""
    first = np.full(groups.max(initial=-1) + 1, len(groups))
    np.minimum.at(first, groups, np.arange(len(groups)))
    return np.where(first < len(groups), first, -1)
