"""Cross-validation. Folds depend only on the data and the seed, so every learned method gets the same."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from indexer.errors import InputError
from linker.blocking import components
from linker.methods.base import Learned, Method, Pairs, Scores

FOLDS = 5


def assign_folds(
    groups: Sequence[Hashable] | NDArray[Any], seed: int, count: int = FOLDS
) -> NDArray[np.int64]:
    """Each item's fold. Items of one group share a fold, and the folds have about as many groups each."""
    distinct, numbers = np.unique(np.asarray(groups), return_inverse=True)
    return np.random.default_rng(seed).permutation(len(distinct))[numbers] % count


def joined_groups(keys: Sequence[Sequence[Hashable]]) -> NDArray[np.int64]:
    """Each item's group, where items that share a key, directly or through others, are one group."""
    numbers: dict[Hashable, int] = {}
    links = [(item, numbers.setdefault(key, len(numbers))) for item, own in enumerate(keys) for key in own]
    items, shared = np.array(links, np.int64).reshape(-1, 2).T
    return components(len(keys) + len(numbers), items, shared + len(keys))[: len(keys)]


def learns(method: Any) -> bool:
    """A method that wraps others has `fit`, and says with `learns` whether there is anything to fit."""
    return isinstance(method, Learned) and getattr(method, "learns", True)


def splits(folds: NDArray[np.int64]) -> list[NDArray[np.bool_]]:
    """For each fold, which items it holds out."""
    if len(np.unique(folds)) < 2:
        raise InputError("a learned method needs at least two unrelated cases to be cross-validated")
    return [folds == fold for fold in np.unique(folds)]


def held_out_scores(
    method: Method, pairs: Pairs, same: NDArray[np.bool_], folds: NDArray[np.int64], web: SearchEngine | None
) -> Scores:
    """Each pair's score. A learned method is fitted afresh on the folds that the pair is not in."""
    if not (isinstance(method, Learned) and learns(method)):
        return method.score(pairs, web)
    scores = np.full(len(pairs), np.nan)
    for held in splits(folds):
        scores[held] = method.fit(pairs.take(~held), same[~held], web).score(pairs.take(held), web)
    return scores
