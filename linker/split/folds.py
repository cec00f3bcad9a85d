"""Cross-validation folds that keep a surname, and every surname that a gold pair joins it to, together."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.cluster.hierarchy import DisjointSet
from xxhash import xxh3_64_intdigest

from linker.names.parse import parse_name


def surname_folds(
    names: Sequence[str], same: Iterable[tuple[str, str]], folds: int = 5, seed: int = 0
) -> NDArray[np.int64]:
    """Each name's fold. `same` holds pairs of names that are one entity; a chain through each is enough."""
    leaders = _joined_surnames(tuple(same))
    words = (leaders.get(word, word) for word in map(_last_word, names))
    return np.array([xxh3_64_intdigest(word.encode(), seed) % folds for word in words], np.int64)


@lru_cache(maxsize=1)
def _joined_surnames(same: tuple[tuple[str, str], ...]) -> dict[str, str]:
    joined = [(_last_word(one), _last_word(other)) for one, other in same]
    groups = DisjointSet(word for pair in joined for word in pair)
    for pair in joined:
        groups.merge(*pair)
    return {word: min(group) for group in groups.subsets() for word in group}


def _last_word(name: str) -> str:
    return "".join(parse_name(name).words[-1:])
