"""From scored pairs to entities. The likeliest pairs merge first, and no merge may cross a cannot-link fact."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints, pack
from linker.kinds import Kind
from linker.review.decisions import MERGE, REVIEW, SEPARATE
from linker.split.barriers import Barrier, Barriers
from linker.split.model import Scored
from linker.split.pooling import Pools

MERGE_AT, REVIEW_AT = 0.5, 0.2

_COMPARABLE = 0.35  # a rival this fraction as likely as the favourite makes a name ambiguous
_CONTENDERS = 6  # partners of a name that are checked against each other
_CONTENDERS_SHOWN = 3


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
    likely = order[: np.count_nonzero(probability >= MERGE_AT)].tolist()

    def merge(links: Iterable[int]) -> None:
        for link in links:
            if not entities.together(*pairs[link]) and not entities.barrier(*pairs[link]):
                entities.merge(*pairs[link])

    merge(link for link in likely if places[link] < 0)
    ambiguous = _ambiguous(pools, scored, kind, entities)
    merge(link for link in likely if link not in ambiguous)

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


def _ambiguous(pools: Pools, scored: Scored, kind: Kind, entities: _Entities) -> dict[int, str]:
    """The links of names that fit two others about as well, where those two cannot be one entity.

    The first pass judges the fit, since the second has already marked each link down for its rival.
    """
    pairs, spellings = scored.pairs, pools.profiles.names
    by_id = np.nan_to_num(scored.evidence.get("same_orcid", scored.first * 0))
    fit = np.where(by_id > 0, 1 / _COMPARABLE**2, np.maximum(scored.first, scored.probability))
    partners = defaultdict(list)
    order = np.argsort(-fit, kind="stable")
    for link, one, other in zip(
        order.tolist(), pairs.canonical[order].tolist(), pairs.candidate[order].tolist(), strict=True
    ):
        partners[one].append((link, other))
        partners[other].append((link, one))
    leaders, fits, ambiguous = pools.leaders.tolist(), fit.tolist(), {}
    for name, found in partners.items():
        if len(found) < 2:
            continue
        if fits[found[0][0]] < REVIEW_AT:  # only a mere abbreviation is ambiguous among unlikely partners
            found = [
                (link, other)
                for link, other in found[:_CONTENDERS]
                if kind.fullness(spellings[name]) == 0 < kind.fullness(spellings[other])
            ]
        open_to = [
            (link, other)
            for link, other in found[:_CONTENDERS]
            if not entities.barrier(leaders[name], leaders[other])
        ]
        for place, (link, other) in enumerate(open_to):
            if fits[link] < _COMPARABLE * fits[open_to[0][0]] and fits[link] < MERGE_AT:
                break
            for rival_link, rival in open_to:
                close = fits[rival_link] >= _COMPARABLE * fits[link] and rival != other
                if (
                    close
                    and (place < _CONTENDERS_SHOWN or fits[link] >= REVIEW_AT)
                    and entities.barrier(leaders[other], leaders[rival])
                ):
                    names = (pools.names[leaders[pool]] for pool in (name, other, rival))
                    ambiguous[link] = "{} could be {} or {}".format(*names)
                    break
    return ambiguous
