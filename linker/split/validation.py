"""Cross-validation by surname: each pair is scored by a model that saw no label for either surname."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from indexer.workers import Progress, no_progress
from linker.kinds import Kind
from linker.split.fitting import fit_model
from linker.split.model import Scored
from linker.split.resolve import resolve
from linker.split.views import View, lesson_of

FOLDS = 5


def held_out(
    kind: Kind,
    training: Sequence[View],
    tested: Sequence[View],
    progress: Progress = no_progress,
) -> list[Scored]:
    """The scores of each tested view."""
    merged = [
        Scored(view.lesson.pairs, view.lesson.evidence, *np.zeros((2, len(view.lesson.pairs))))
        for view in tested
    ]
    for fold in range(FOLDS):
        progress("Cross-validating", fold, FOLDS)
        seen = (
            (view.lesson.groups % FOLDS != fold) & (view.other_groups % FOLDS != fold) for view in training
        )
        lessons = [
            replace(one, weights=one.weights * kept)
            for one, kept in zip(map(lesson_of, training), seen, strict=True)
        ]
        model = fit_model(kind, lessons)
        for view, whole in zip(tested, merged, strict=True):
            scored, held = (
                model.weigh(view.lesson.pairs, view.lesson.evidence),
                view.lesson.groups % FOLDS == fold,
            )
            whole.first[held], whole.log_odds[held] = scored.first[held], scored.log_odds[held]
    return merged


def entities_of(view: View, scored: Scored, kind: Kind) -> dict[str, int]:
    return dict(zip(view.pools.names, resolve(view.pools, scored, kind).entities.tolist(), strict=True))
