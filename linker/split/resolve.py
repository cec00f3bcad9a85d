"""From scored pairs to entities. The likeliest pairs merge first, and no merge may cross a cannot-link fact."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints, pack
from linker.kinds import Kind
from linker.review.decisions import MERGE, REVIEW, SEPARATE
from linker.split.ambiguity import ambiguous_links, grounds_of
from linker.split.barriers import Barrier, Barriers
from linker.split.model import Scored
from linker.split.pooling import Pools

MERGE_AT, REVIEW_AT = 0.5, 0.2
MERGE_ON_SPELLING_AT = 0.65  # where neither records nor pages say anything of the pair

_WITNESSES = "records_fewer", "pages_shared", "declared", "same_orcid", "same_author_id", "affiliation_cosine"


@dataclass(frozen=True, eq=False)
class Resolution:
    """Names are places in `Pools.names`. The first links are the scored pairs, in their order."""

    entities: Ints  # by name: the lowest name of its entity
    ones: Ints  # by link
    others: Ints
    scored: Ints  # the link's place among the scored pairs; -1 for two spellings of one pool
    probability: NDArray[np.float64]
    decisions: NDArray[np.object_]
    reasons: NDArray[np.object_]  # why a rule, and not the probability, made the decision


class _Entities:
    def __init__(self, barriers: Barriers) -> None:
        self._barriers = barriers
        self.members: dict[int, list[int]] = {}

    def of(self, name: int) -> list[int]:
        return self.members.get(name) or [name]

    def barrier(self, one: int, other: int) -> Barrier | None:
        return self._barriers.between_any(self.of(one), self.of(other))

    def together(self, one: int, other: int) -> bool:
        return self.of(one)[0] == self.of(other)[0]

    def merge(self, one: int, other: int) -> None:
        if not self.together(one, other):
            few, many = sorted([self.of(one), self.of(other)], key=len)
            many += few
            self.members.update(dict.fromkeys([many[0], *few], many))


def resolve(
    pools: Pools, scored: Scored, kind: Kind, decided: Mapping[tuple[int, int], bool] | None = None
) -> Resolution:
    """`decided` holds a reviewer's answers, by two names in order. Their pools' pairs must have been scored."""
    decided = decided or {}
    ones, others, places = _links(pools, scored, decided)
    probability = np.append(scored.probability, 1.0)[places]
    barriers = Barriers(pools, kind, decided)
    entities = _Entities(barriers)
    for (one, other), same in decided.items():
        if same:
            entities.merge(one, other)
    pairs = list(zip(ones.tolist(), others.tolist(), strict=True))
    order = np.argsort(-probability - (places < 0), kind="stable")
    likely = order[(probability >= np.append(_thresholds(scored), 0)[places])[order]].tolist()

    for link in likely:
        if places[link] < 0 and not entities.barrier(*pairs[link]):
            entities.merge(*pairs[link])
    ambiguous, grounds = ambiguous_links(pools, scored, kind, entities.barrier, REVIEW_AT), grounds_of(scored)
    for link in likely:
        if link in ambiguous or entities.together(*pairs[link]) or entities.barrier(*pairs[link]):
            continue
        if not grounds[places[link]] and (doubt := _doubt(pools, kind, entities, *pairs[link])):
            ambiguous[link] = doubt
        else:
            entities.merge(*pairs[link])

    numbers = np.arange(len(pools.names))
    for name, members in entities.members.items():
        numbers[name] = members[0]
    together = numbers[ones] == numbers[others]
    decisions = np.array([SEPARATE, MERGE], object)[together.astype(int)]
    reasons = np.full(len(pairs), "", object)
    reasons[together & (probability < MERGE_AT)] = "joined through another name"
    for link in {*np.flatnonzero(~together & (probability >= REVIEW_AT)).tolist(), *ambiguous}:
        if not together[link]:
            barrier = entities.barrier(*pairs[link])
            decisions[link], reasons[link] = _verdict(probability[link], barrier, ambiguous.get(link))
    for link, pair in enumerate(pairs if decided else ()):
        if pair in decided:
            reasons[link] = "a reviewer's decision"
    return Resolution(numbers, ones, others, places, probability, decisions, reasons)


def _doubt(pools: Pools, kind: Kind, entities: _Entities, one: int, other: int) -> str | None:
    """Why this merge needs more than a likely spelling, if it does."""
    for pair in [(one, other), *product(entities.of(one), entities.of(other))]:
        if doubt := kind.doubt(*(pools.profiles.names[pools.pools[name]] for name in pair)):
            return "{} and {}: {}".format(*(pools.names[name] for name in pair), doubt)
    return None


def _thresholds(scored: Scored) -> NDArray[np.float64]:
    witnessed = np.zeros(len(scored.pairs), np.bool_)
    for name in _WITNESSES:
        witnessed |= ~np.isnan(scored.evidence.get(name, np.nan))
    return np.where(witnessed, MERGE_AT, MERGE_ON_SPELLING_AT)


def _verdict(probability: float, barrier: Barrier | None, ambiguity: str | None) -> tuple[str, str]:
    if barrier:
        return REVIEW if probability >= MERGE_AT and not barrier.final else SEPARATE, barrier.reason
    return REVIEW if ambiguity or probability >= REVIEW_AT else SEPARATE, ambiguity or ""


def _links(pools: Pools, scored: Scored, decided: Iterable[tuple[int, int]]) -> tuple[Ints, Ints, Ints]:
    """The scored pairs, between their pools' best names; each other name with its pool's; and those decided."""
    pairs, leaders = scored.pairs, pools.leaders
    followers = np.setdiff1d(np.arange(len(pools.names)), leaders, assume_unique=True)
    ones = np.concatenate([leaders[pairs.canonical], leaders[pools.pools[followers]]])
    others = np.concatenate([leaders[pairs.candidate], followers])
    extra = np.array([*decided], np.int64).reshape(-1, 2)
    extra = extra[~np.isin(pack(*extra.T), pack(ones, others))].T
    ours, theirs = pools.pools[extra]
    places = np.where(
        ours == theirs, -1, np.searchsorted(pack(pairs.canonical, pairs.candidate), pack(ours, theirs))
    )
    return (
        np.concatenate([ones, extra[0]]),
        np.concatenate([others, extra[1]]),
        np.concatenate([np.arange(len(pairs)), np.full(len(followers), -1), places]),
    )
