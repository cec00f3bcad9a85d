"""The second pass: what the first pass made of the other pairs says about this one."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from linker.blocking import components
from linker.kinds import Kind
from linker.methods.base import Pairs
from linker.methods.graphs.quasi_clique import QuasiClique
from linker.profiles import COAUTHORS
from linker.split.record_evidence import Columns, coauthor_evidence
from linker.vectors import cosines

PLAUSIBLE = 0.01  # pairs below this after the first pass keep their first score
_HUB = 300  # coauthors; such a person leads to everyone
_LIKELY = 0.5
_RIVALS = 5  # of a name's likeliest partners, this many are checked against each other


def context_evidence(pairs: Pairs, first: NDArray[np.float64], kind: Kind) -> Columns:
    """`first` holds the pairs' probabilities from the first pass."""
    profiles, likely = pairs.profiles, pairs.take(first >= _LIKELY)
    groups = components(len(profiles), likely.canonical, likely.candidate)
    columns = _neighbour_evidence(pairs, first, kind)
    if profiles.values(COAUTHORS).matrix.nnz:
        merged = coauthor_evidence(pairs, groups, "merged_coauthors")
        columns |= {name: merged[name] for name in ("merged_coauthors_share", "merged_coauthors_weight")}
        columns |= {**_circle_evidence(pairs), "distqc": QuasiClique().score(pairs, None)}
    return columns


def _circle_evidence(pairs: Pairs) -> Columns:
    """Two names with no coauthor in common may still move among the same people.

    The coauthors' coauthors of the name that has fewer are held against the other's coauthors.
    """
    coauthors = pairs.profiles.values(COAUTHORS).matrix.sign()
    sizes = np.diff(coauthors.indptr)
    swap = sizes[pairs.canonical] > sizes[pairs.candidate]
    fewer, more = np.where(swap, [pairs.candidate, pairs.canonical], [pairs.canonical, pairs.candidate])
    names, places = np.unique(fewer, return_inverse=True)
    steps = coauthors[names] @ sparse.diags_array(((sizes <= _HUB) / np.maximum(sizes, 1)).astype(np.float32))
    steps.eliminate_zeros()
    circles = steps @ coauthors + coauthors[names]
    circles.data **= 0.5
    return {"circles_cosine": cosines(circles, places, coauthors, more)}


def _neighbour_evidence(pairs: Pairs, first: NDArray[np.float64], kind: Kind) -> Columns:
    """A rival is a partner of one name that the other cannot be. Support is a partner of both."""
    names = pairs.profiles.names
    partners: dict[int, dict[int, float]] = {}
    order = np.argsort(-first, kind="stable")
    for one, other, chance in zip(
        *(a[order].tolist() for a in (pairs.canonical, pairs.candidate, first)), strict=True
    ):
        partners.setdefault(one, {})[other] = partners.setdefault(other, {})[one] = chance
    likeliest = {name: list(chances.items())[:_RIVALS] for name, chances in partners.items()}
    rows = []
    for pair in zip(pairs.canonical.tolist(), pairs.candidate.tolist(), strict=True):
        rival = support = doubt = 0.0
        for one, other in pair, pair[::-1]:
            for third, chance in likeliest[one]:
                if third != other:
                    also = partners[other].get(third, 0.0)
                    support, doubt = max(support, min(chance, also)), max(doubt, chance - also)
                    if chance > rival and also < chance and kind.clash(names[other], names[third]):
                        rival = chance
        rows.append((rival, support, doubt, max(len(partners[pair[0]]), len(partners[pair[1]])) - 1))
    return dict(
        zip(
            ("rival", "support", "unshared_partner", "other_partners"),
            np.reshape(rows, (-1, 4)).T,
            strict=True,
        )
    )
