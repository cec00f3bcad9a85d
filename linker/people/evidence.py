"""What speaks for and against two groups of authorships being one person's."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from linker.blocking import Ints, unpack
from linker.people.groups import Groups
from linker.people.matrices import Matrix, with_data
from linker.people.traits import HABITS, Traits
from linker.vectors import cosines, dots, unit_rows

Evidence = dict[str, NDArray[Any]]

# 1 where a column can only raise the odds, and -1 where it can only lower them
DIRECTIONS = {
    **dict.fromkeys(["shared coauthors", "titles", "venues", "spelled out", "own pages", "looseness"], 1),
    **dict.fromkeys(["crowd", "initials"], -1),
}


def compare(traits: Traits, groups: Groups, large: Ints, small: Ints) -> Evidence:
    """A column for each kind of evidence, with an entry for each pair. NaN where a side is blank."""
    return {
        **_names(traits, groups, large, small),
        **_overlaps(traits, groups, large, small),
        **_habits(groups, large, small),
        "looseness": np.full(len(large), traits.looseness),
    }


def _names(traits: Traits, groups: Groups, large: Ints, small: Ints) -> Evidence:
    """The odds before the records are read: how crowded the name is, and how much of it each group has."""
    entities, sizes, held = groups.entities, groups.sizes, groups.matrices["entities"]
    names = traits.main_names[entities]
    crowd, listed = traits.crowd[entities], traits.crowds.listed[names]
    own_groups = np.bincount(entities)[entities]
    return {
        "crowd": np.maximum(crowd[large], crowd[small]),
        "least crowd": np.minimum(crowd[large], crowd[small]),
        "listed crowd": np.maximum(listed[large], listed[small]),
        "same name": dots(held, large, held, small) / (sizes[large] * sizes[small]),
        "crowd anywhere": np.maximum(crowd, traits.crowds.general[names])[small],
        "initials": _initials(traits, names[large], names[small]),
        "spelled names": 2 - traits.abbreviated[entities[large]] - traits.abbreviated[entities[small]],
        "smaller": sizes[small],
        "larger": sizes[large],
        "share": (sizes / np.bincount(entities, sizes)[entities])[large],
        "groups": own_groups[small],
        "rival groups": (np.bincount(groups.blocks)[groups.blocks] - own_groups)[small],
    }


def _initials(traits: Traits, ones: Ints, others: Ints) -> NDArray[np.int64]:
    """0 if two names' initials are the same, 1 if one has more of them, and 2 if they differ."""
    packed, places = np.unique(ones << 32 | others, return_inverse=True)
    pairs = zip(*(traits.crowds.initials[side] for side in unpack(packed)), strict=True)
    return np.array([(a != b) + (not a.startswith(b) and not b.startswith(a)) for a, b in pairs])[places]


def _overlaps(traits: Traits, groups: Groups, large: Ints, small: Ints) -> Evidence:
    def either_way(left: Matrix, right: Matrix) -> NDArray[np.float64]:
        return dots(left, large, right, small) + dots(right, large, left, small)

    matrices = dict(groups.matrices)
    coauthors = matrices["coauthors"]
    matrices["coauthors"] = with_data(
        coauthors, np.sqrt(coauthors.data * traits.coauthor_idf[coauthors.indices])
    )
    for name in "circles", "named circles":
        matrices[name] = matrices[name].sqrt()
    names = [name for name in matrices if name != "entities"]
    evidence = {name: cosines(matrices[name], large, matrices[name], small) for name in names}
    known = with_data(coauthors, traits.distinctiveness[coauthors.indices])
    evidence["shared coauthors"] = dots(known, large, coauthors.sign(), small)
    evidence["in circle"] = either_way(matrices["circles"], matrices["colleagues"].sign())
    evidence["in named circle"] = either_way(matrices["named circles"], known)
    evidence["reach"] = np.diff(matrices["circles"].indptr)[small]
    if "affiliations" in matrices:
        evidence["affiliations by chance"] = (unit_rows(matrices["affiliations"]) @ traits.usual_affiliation)[
            small
        ]
    likeness = np.nansum([evidence[name] for name in ("coauthors", "named circles", "titles")], axis=0)
    best = np.zeros(len(groups))
    np.maximum.at(best, small, likeness)
    evidence["lead"] = likeness - best[small]
    return evidence


def _habits(groups: Groups, large: Ints, small: Ints) -> Evidence:
    """A last author is senior and comes back; a first author among common names is often new."""
    means = (groups.sums / np.where(groups.counts > 0, groups.counts, np.nan)).astype(np.float32).T
    earliest, latest = groups.span.T
    evidence = {
        "years between": np.maximum(earliest[large] - latest[small], earliest[small] - latest[large]),
        "year gap": np.abs(means[0][large] - means[0][small]),
    }
    for habit, mean in zip(HABITS, means[1:], strict=True):
        evidence[f"{habit} gap"] = np.abs(mean[large] - mean[small])
        if habit != "era":  # only nearness in time means the same in every list
            evidence |= {f"{habit}, larger": mean[large], f"{habit}, smaller": mean[small]}
    return evidence
