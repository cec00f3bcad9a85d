"""Which doubts a reviewer is asked about, and in what order."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from corpora.readers import read_names
from corpora.tables import read_rows
from indexer.analysis import tokens
from indexer.errors import InputError
from linker.blocking import pack
from linker.kinds import Kind
from linker.profiles import AFFILIATIONS, Profiles
from linker.review.decisions import REVIEW, SEPARATE
from linker.split.pooling import Pools
from linker.split.resolve import Resolution

Doubts = Mapping[frozenset[str], float]  # the probability, by two names

_CHANGED = 0.15  # in probability
_LIST_SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".json", ".jsonl", ".gz")


@dataclass(frozen=True, eq=False)
class Queue:
    """By link."""

    decisions: NDArray[np.object_]  # the resolution's, but for doubts outside the focus
    reasons: NDArray[np.object_]
    queued: NDArray[np.bool_]
    usefulness: NDArray[np.float64]


@dataclass(frozen=True)
class Focus:
    names: Sequence[str] = ()
    affiliation: str = ""

    @classmethod
    def of(cls, focus: str | PathLike[str] | Sequence[str] | None) -> Self | None:
        if focus is None:
            return None
        if not isinstance(focus, str | PathLike):
            return cls(names=list(focus))
        if isinstance(focus, str) and not (
            focus.lower().endswith(_LIST_SUFFIXES) or Path(focus[:200]).is_file()
        ):
            return cls(affiliation=focus)
        return cls(names=read_names(Path(focus)))

    def covers(self, profiles: Profiles, doubtful: NDArray[np.int64], kind: Kind) -> NDArray[np.bool_]:
        """By name of `profiles`. A doubtful name is covered if it could be a form of a listed one."""
        if self.affiliation:
            matrix, labels = profiles.values(AFFILIATIONS)
            phrase = f" {' '.join(tokens(self.affiliation))} "
            there = np.array([phrase in f" {' '.join(tokens(label))} " for label in labels], np.float32)
            if not there.any():
                raise InputError(
                    f'--focus "{self.affiliation}" is no file, and no author has it in an affiliation'
                )
            return np.asarray(matrix @ there > 0)
        listed = {kind.key(spelling): spelling for spelling in map(kind.spelling, self.names)}
        covered = np.array([kind.key(name) in listed for name in profiles.names], np.bool_)
        others = doubtful[~covered[doubtful]]
        both = Profiles((), [*listed.values(), *(profiles.names[name] for name in others)])
        alike = kind.block(both)
        for one, other in zip(alike.canonical.tolist(), alike.candidate.tolist(), strict=True):
            if one < len(listed) <= other and not kind.clash(both.names[one], both.names[other]):
                covered[others[other - len(listed)]] = True
        return covered


def read_earlier_doubts(previous: str | PathLike[str] | None) -> Doubts:
    if previous is None:
        return {}
    if not (links := Path(previous, "links.csv")).is_file():
        raise InputError(f"{previous} has no links.csv; --previous needs a folder that `namelink link` wrote")
    rows = read_rows(links, ["name_a", "name_b", "probability", "suggested"])
    try:
        return {
            frozenset((row["name_a"], row["name_b"])): float(row["probability"].replace(",", "."))
            for row in rows
            if row["suggested"] == REVIEW
        }
    except ValueError as error:
        raise InputError(f"{links} has a probability that is no number: {error}") from None


def review_queue(
    pools: Pools, resolution: Resolution, kind: Kind, focus: Focus | None, earlier: Doubts
) -> Queue:
    """One question for each two entities in doubt. A likely answer that settles many records comes first."""
    entities, probability = resolution.entities, resolution.probability
    ours, theirs = entities[resolution.ones], entities[resolution.others]
    decisions, reasons = resolution.decisions.copy(), resolution.reasons.copy()
    doubts = decisions == REVIEW
    if focus is not None:
        doubtful = np.unique(pools.pools[np.isin(entities, [ours[doubts], theirs[doubts]])])
        watched = entities[focus.covers(pools.profiles, doubtful, kind)[pools.pools]]
        outside = doubts & ~np.isin(ours, watched) & ~np.isin(theirs, watched)
        decisions[outside], reasons[outside] = SEPARATE, "in doubt, but outside the focus"
        doubts &= ~outside
    records = np.bincount(entities, pools.given.record_counts)
    stake = np.minimum(records[ours], records[theirs]) * np.log2(
        2 + np.maximum(records[ours], records[theirs])
    )
    usefulness = probability * np.sqrt(stake)
    best_first = np.flatnonzero(doubts)[np.argsort(-probability[doubts], kind="stable")]
    queued = np.zeros(len(doubts), np.bool_)
    for link in best_first[np.unique(pack(ours, theirs)[best_first], return_index=True)[1]].tolist():
        names = frozenset(pools.names[side[link]] for side in (resolution.ones, resolution.others))
        queued[link] = abs(earlier.get(names, np.inf) - probability[link]) > _CHANGED
    return Queue(decisions, reasons, queued, usefulness)
