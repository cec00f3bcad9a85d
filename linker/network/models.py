"""The Albert–Barabási model of a growing network, and its extension with rising and local attachment."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from indexer.errors import InputError
from linker.network.arrays import Floats, Ints
from linker.network.grower import empty_lists, grow

MOST_INTERNAL = 0.95  # a rising probability stops here, or no node would ever arrive
MOST_LINKS = 20_000_000  # and most events; each takes up to 50 bytes


@dataclass(frozen=True)
class Model:
    """At each step the network gains internal links, has links rewired, or gains a node with links.

    With no `rise` and no `locality` this is the AB model.
    """

    links: float  # m: links a step; 1.5 is one or two, equally often
    internal: float  # p: the probability of internal links in the first period
    rewiring: float = 0.0  # q
    rise: float = 0.0  # p grows by this share each period
    locality: float = 0.0  # the probability that a link stays within two steps

    def __post_init__(self) -> None:
        ranges = {"links": (0, 1000), "internal": (0, 1), "rewiring": (0, 1), "rise": (-0.9, 10)}
        for name, (least, most) in {**ranges, "locality": (0, 1)}.items():
            if not least <= getattr(self, name) <= most:
                raise InputError(f"{name} must be from {least} to {most}, not {getattr(self, name)}")
        if self.internal + self.rewiring > MOST_INTERNAL:
            raise InputError(
                f"internal and rewiring must add up to {MOST_INTERNAL} or less, or no nodes arrive"
            )

    def internal_by_period(self, periods: int) -> Floats:
        risen = self.internal * np.exp(np.minimum(np.log1p(self.rise) * np.arange(periods), 700))
        return np.minimum(risen, MOST_INTERNAL - self.rewiring)

    def check_size(self, nodes: Ints) -> None:
        joining = 1 - self.internal_by_period(len(nodes)) - self.rewiring
        if (np.diff(nodes, prepend=0) / joining).sum() * max(self.links, 1) > MOST_LINKS:
            raise InputError(f"this model needs over {MOST_LINKS:,} links; ask for fewer nodes or links")

    def grow(self, nodes: Ints, seed: int) -> Iterator[Ints]:
        """Yield the edges as they stand when the network has each number of nodes. Each is a passing view."""
        self.check_size(nodes)
        random = np.random.default_rng(seed)
        arrivals = np.diff(nodes, prepend=0)
        internal = self.internal_by_period(len(nodes))
        joining = 1 - internal - self.rewiring
        events = [self._events(*period, random) for period in zip(arrivals, internal, joining, strict=True)]
        lists = empty_lists(int(nodes[-1]), sum(int(counts.sum()) for _, counts in events))
        for kinds, counts in events:
            grow(lists, kinds, counts, float(self.locality), int(random.integers(2**32)))
            yield lists.ends[: lists.used[1]].reshape(-1, 2)

    def _events(
        self, arrivals: int, internal: float, joining: float, random: np.random.Generator
    ) -> tuple[Ints, Ints]:
        """The kind and the number of links of each step, until so many nodes have arrived."""
        joins = np.cumsum(random.geometric(min(joining, 1), arrivals)) - 1
        steps = int(joins[-1]) + 1 if arrivals else 0
        kinds = np.where(random.random(steps) * (internal + self.rewiring) < internal, 1, 2).astype(np.int8)
        kinds[joins] = 0
        return kinds, (self.links + random.random(steps)).astype(np.int32)


# The parameters that the thesis chose for its network.
PUBLISHED = {
    "ab": Model(links=1.5, internal=0.455),
    "thesis": Model(links=1.5, internal=0.2, rise=0.11, locality=0.5),
}
