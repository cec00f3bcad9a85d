"""Fits the models' parameters to a network."""

from dataclasses import replace

import numpy as np
from scipy.optimize import brentq, minimize_scalar

from indexer.errors import InputError
from linker.network.graph import Growth, clustering, graph_of
from linker.network.models import MOST_INTERNAL, PUBLISHED, Model

FITTED = "thesis-fitted"
LEAST_PERIODS = 3
LOCALITIES = (0.0, 0.5, 1.0)  # clustering rises smoothly with locality, so the rest is interpolated


def fit_models(growth: Growth, periods: int, seed: int) -> dict[str, Model]:
    """AB; the thesis's model with its published locality; and that model with locality fitted to clustering.

    Links, the share of internal ones and its rise are counted from the network, so that each model expects
    as many links as it has. A collaboration is never undone, so nothing is rewired.
    """
    if periods < LEAST_PERIODS or not (growth.born < periods).any():
        raise InputError(
            f"fitting needs records from {LEAST_PERIODS} or more years, some with several authors; "
            f"these have {periods}. Name the column with --year-field, or leave the records out"
        )
    nodes = growth.nodes[:periods]
    arrivals = np.diff(nodes, prepend=0)
    dated = growth.born < periods
    born = growth.born[dated]
    among_old = growth.edges[dated].max(axis=1) < (nodes - arrivals)[born]
    internal = np.bincount(born[among_old], minlength=periods)
    most_odds = MOST_INTERNAL / (1 - MOST_INTERNAL)
    links = max((~among_old).sum(), len(born) / most_odds) / nodes[-1]
    steps = internal / links  # steps that add internal links, by period
    ab = Model(float(links), float(steps.sum() / (steps.sum() + nodes[-1])))

    def with_rise(rise: float) -> Model:
        """The model that rises so fast and expects the right number of internal links."""

        def excess(log_first: float) -> float:
            chance = replace(ab, internal=np.exp(log_first), rise=rise).internal_by_period(periods)
            return arrivals @ (chance / (1 - chance)) - steps.sum()

        bounds = (-700, np.log(MOST_INTERNAL) - 1e-9)
        found = brentq(excess, *bounds) if excess(bounds[0]) < 0 < excess(bounds[1]) else bounds[0]
        return replace(ab, internal=float(np.exp(found)), rise=float(rise))

    def surprise(rise: float) -> float:
        chance = with_rise(rise).internal_by_period(periods)
        return -(steps @ np.log(chance) + arrivals @ np.log1p(-chance))

    rising = with_rise(minimize_scalar(surprise, bounds=(0, 1), method="bounded").x) if steps.any() else ab
    finals = (list(replace(rising, locality=locality).grow(nodes, seed))[-1] for locality in LOCALITIES)
    reached = np.maximum.accumulate([clustering(graph_of(edges, nodes[-1])).mean() for edges in finals])
    locality = np.interp(clustering(growth.until(periods - 1)).mean(), reached, LOCALITIES)
    return {
        "ab": ab,
        "thesis": replace(rising, locality=PUBLISHED["thesis"].locality),
        FITTED: replace(rising, locality=float(locality)),
    }
