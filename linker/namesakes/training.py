"""Fitting the learned model to labelled names."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from indexer.errors import InputError
from linker.namesakes.background import Background
from linker.namesakes.clustering import cut, merge_tree
from linker.namesakes.evidence import pair_evidence
from linker.namesakes.labelled import Labelled
from linker.namesakes.learned import Learned
from linker.namesakes.matrices import Square
from linker.namesakes.mixtures import mixtures
from linker.namesakes.model import FIELD, Judge, Model, Regression, context_evidence, input_kind

_PAIRS_A_NAME, _MIXTURES = 1500, 20
_PAIR_C, _CONTEXT_C = 0.001, 0.01  # scikit-learn's inverse strength of regularisation
_THRESHOLDS = np.arange(0.2, 0.71, 0.05).round(2)


class _Sample(NamedTuple):
    """Some of a name's pairs."""

    pairs: tuple[NDArray[np.int64], NDArray[np.int64]]
    same: NDArray[np.bool_]


def fit_model(names: Sequence[Labelled], only: str | None = None, seed: int = 0) -> Model:
    """A name may be given with and without its page bodies. Each kind gets a judge, or `only` one kind."""
    names = [_trimmed(one) for one in names]
    words: dict[str, set[str]] = defaultdict(set)
    for one in names:
        words[one.pages.name] |= Background.words_of(one.pages)
    background, kinds = Background.of(words.values()), defaultdict(list)
    for one in names:
        if sum(map(len, one.people)) > 1 and len(one.pages) > 1 and only in (None, input_kind(one.pages)):
            kinds[input_kind(one.pages)].append(one)
    if not kinds:
        raise InputError("there is no name with two labelled pages to learn from")
    judges = {}
    for kind, real in sorted(kinds.items()):
        mixed = [one for one in mixtures(real, _MIXTURES, seed) if len(one.pages) > 1]
        own = [words[one.pages.name] for one in real] + [Background.words_of(one.pages) for one in mixed]
        evidence = [
            pair_evidence(one.pages, background.without(seen))
            for one, seen in zip(real + mixed, own, strict=True)
        ]
        judges[kind] = fit_judge(real + mixed, evidence)
    return Model(background, judges)


def with_field_judge(model: Model, pseudonyms: Sequence[Labelled]) -> Model:
    names = [*map(_trimmed, pseudonyms)]
    judge = fit_judge(names, [pair_evidence(one.pages, model.background) for one in names])
    return Model(model.background, {**model.judges, FIELD: judge})


def fit_judge(names: Sequence[Labelled], evidence: Sequence[Mapping[str, Square]]) -> Judge:
    samples = [*map(_sample, names)]
    pair = _fit_regression(evidence, samples, _PAIR_C)
    contexts = [context_evidence(pair.log_odds(columns)) for columns in evidence]
    judge = Judge(pair, _fit_regression(contexts, samples, _CONTEXT_C), 0)
    scores = np.zeros(len(_THRESHOLDS))
    for one, columns in zip(names, evidence, strict=True):
        tree = merge_tree(expit(judge.log_odds(columns)), "average")
        scores += [one.score(cut(tree, threshold)).bcubed_f() for threshold in _THRESHOLDS]
    smoothed = np.convolve(np.pad(scores, 1, "edge"), np.ones(3), "valid")  # one name can make a spike
    return Judge(judge.pair, judge.context, float(_THRESHOLDS[smoothed.argmax()]))


def _trimmed(one: Labelled) -> Labelled:
    """Its readable pages, as many as the model is ever given at once; labelled ones first."""
    labelled = {page for person in one.people for page in person}
    readable = [place for place, page in enumerate(one.pages.pages) if not page.unreadable]
    kept = sorted(sorted(readable, key=lambda place: place not in labelled)[: Learned.most_pages])
    return one.pages.once("trimmed", lambda: one.take(kept))


def _sample(one: Labelled) -> _Sample:
    """Of the pages that are about exactly one person."""
    times, person = np.zeros((2, len(one.pages)), np.int64)
    for number, pages in enumerate(one.people):
        times[pages] += 1
        person[pages] = number
    clear = np.flatnonzero(times == 1)
    first, second = (clear[side] for side in np.triu_indices(len(clear), 1))
    chosen = np.random.default_rng(0).permutation(len(first))[:_PAIRS_A_NAME]
    return _Sample((first[chosen], second[chosen]), person[first[chosen]] == person[second[chosen]])


def _fit_regression(
    evidence: Sequence[Mapping[str, Square]], samples: Sequence[_Sample], c: float
) -> Regression:
    from sklearn.linear_model import LogisticRegression

    names = list(dict.fromkeys(name for columns in evidence for name in columns))
    rows: Any = np.vstack(
        [
            np.column_stack([columns[name][pairs] if name in columns else 0.0 * same for name in names])
            for columns, (pairs, same) in zip(evidence, samples, strict=True)
        ]
    ).astype(np.float64)
    same, sizes = np.concatenate([one.same for one in samples]), [len(one.same) for one in samples]
    if same.all() or not same.any():
        raise InputError("training needs both pages of one person and pages of different people")
    weights = np.sqrt(_PAIRS_A_NAME / np.repeat(sizes, sizes))  # between each pair alike and each name alike
    means, scales = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    fitted = LogisticRegression(C=c, solver="newton-cholesky").fit((rows - means) / scales, same, weights)
    slopes = fitted.coef_[0] / scales
    base = fitted.intercept_[0] - slopes @ means
    return Regression(round(float(base), 5), dict(zip(names, slopes.round(5).tolist(), strict=True)))
