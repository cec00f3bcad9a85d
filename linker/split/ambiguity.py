"""Names that fit two others about as well, where those two cannot be one: "J. Smith", with John and Jane."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from linker.blocking import Ints
from linker.kinds import Kind
from linker.split.model import Scored
from linker.split.pooling import Pools
from linker.split.set_weights import page_facts

_COMPARABLE = 0.35  # a rival at least this fraction as likely is a contender
_CHECKED = 6  # of a name's likeliest partners
_UNLIKELY_SHOWN = 3


class _Partner(NamedTuple):
    link: int
    pool: int
    fit: float
    grounds: int


def ambiguous_links(
    pools: Pools, scored: Scored, kind: Kind, barrier: Callable[[int, int], object], likely: float
) -> dict[int, str]:
    """Each such link, with the reason in words. `barrier` takes places in `pools.names`."""
    spellings, leaders, found = pools.profiles.names, pools.leaders.tolist(), {}
    for pool, partners in _partners(scored):
        if partners[0].fit < likely:  # among unlikely partners, only a mere abbreviation is in doubt
            if kind.fullness(spellings[pool]):
                continue
            partners = [one for one in partners if kind.fullness(spellings[one.pool])]
        partners = [one for one in partners if not barrier(leaders[pool], leaders[one.pool])]
        for place, one in enumerate(partners):
            in_the_running = one.fit >= likely or (place < _UNLIKELY_SHOWN and _contends(one, partners[0]))
            if in_the_running and len(spellings[pool]) <= len(spellings[one.pool]) + 1:
                rivals = (other for other in partners if other is not one and _contends(other, one))
                for rival in (other for other in rivals if barrier(leaders[one.pool], leaders[other.pool])):
                    names = (pools.names[leaders[number]] for number in (pool, one.pool, rival.pool))
                    found[one.link] = "{} could be {} or {}".format(*names)
                    break
    return found


def grounds_of(scored: Scored) -> Ints:
    """By pair: 2 for a shared id or a page's word, 1 for a shared coauthor or a telling page, else 0."""
    size, facts = len(scored.pairs), ("same_orcid", "same_author_id", "declared", "coauthors_shared")
    orcid, author_id, declared, coauthors = (scored.evidence.get(name, np.zeros(size)) > 0 for name in facts)
    return np.where(orcid | author_id | declared, 2, coauthors | (page_facts(scored.evidence, size) > 0))


def _contends(rival: _Partner, favourite: _Partner) -> bool:
    return rival.fit >= _COMPARABLE * favourite.fit and rival.grounds >= favourite.grounds


def _partners(scored: Scored) -> Iterator[tuple[int, list[_Partner]]]:
    """Each pool that has several, with the likeliest first.

    The first pass judges the fit too, since the second has already marked each link down for its rival.
    """
    pairs = scored.pairs
    fit = np.maximum(scored.first, scored.probability)
    owners, others = np.append(pairs.canonical, pairs.candidate), np.append(pairs.candidate, pairs.canonical)
    order = np.lexsort((-np.tile(fit, 2), owners))
    places = np.arange(len(order)) - np.searchsorted(owners[order], owners[order])
    order = order[(places < _CHECKED) & (np.bincount(owners)[owners[order]] > 1)]
    links = order % max(len(pairs), 1)
    columns = owners[order], links, others[order], fit[links], grounds_of(scored)[links]
    partners = defaultdict(list)
    for owner, *partner in zip(*(column.tolist() for column in columns), strict=True):
        partners[owner].append(_Partner(*partner))
    return iter(partners.items())
