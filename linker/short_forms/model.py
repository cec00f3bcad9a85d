"""The default: a log-linear model of which long form a short form has, if it has any in the list."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from indexer.engine import SearchEngine
from linker.adaptive.ranking import Ranking
from linker.short_forms.alignment import EVENTS
from linker.short_forms.forms import Asked
from linker.short_forms.letters import AS_A_WHOLE, LetterFits
from linker.short_forms.nearness import NEARNESS, nearness
from linker.vectors import Rows

SHIPPED = Path(__file__).with_name("weights.json")
WITHOUT_WEB = {**EVENTS, **AS_A_WHOLE}  # the weights before training
WITH_WEB = {**WITHOUT_WEB, **NEARNESS}

_SHORTS_AT_ONCE = 4000


class Evidence(NamedTuple):
    """An entry for each pair, by short form."""

    shorts: Rows
    longs: Rows
    columns: NDArray[Any]  # (pairs, weights)
    pages: Rows


def gather(asked: Asked, web: SearchEngine | None) -> Iterator[Evidence]:
    letters = LetterFits.shared(asked.forms)
    for shorts in asked.batches(_SHORTS_AT_ONCE, "Weighing long forms"):
        fits = letters.of(shorts)
        if web is None:
            yield Evidence(
                fits.cases, fits.candidates, letters.evidence(fits.cases, fits.candidates), fits.pages
            )
        else:
            near = nearness(asked.forms, fits, shorts, web)
            columns = np.hstack([letters.evidence(near.shorts, near.longs), near.evidence])
            yield Evidence(near.shorts, near.longs, columns, near.pages)


def chances(shorts: Rows, scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each pair's probability. Those of one short form sum to less than 1: the rest is for "none of these"."""
    totals = np.zeros(shorts.max(initial=0) + 1)
    np.logaddexp.at(totals, shorts, scores)
    return np.exp(scores - totals[shorts])


@dataclass(frozen=True)
class Default:
    """Letter alignment, joined with how near the forms stand on pages if there is a snapshot."""

    weights: Mapping[str, Sequence[float]] | None = field(default=None, repr=False, compare=False)

    needs_web: ClassVar[bool] = False
    reads_pages: ClassVar[bool] = True

    def rank(self, asked: Asked, web: SearchEngine | None) -> Ranking:
        web = web if self.reads_pages else None
        weights = np.array((self.weights or _shipped())[model_name(web)])
        return Ranking.joined(asked.forms.best(_ranking(one, weights)) for one in gather(asked, web))

    def fit(self, asked: Asked, web: SearchEngine | None) -> Self:
        from linker.short_forms.training import fit_weights

        web = web if self.reads_pages else None
        return replace(self, weights={model_name(web): fit_weights([(asked, web)])})


@dataclass(frozen=True)
class Letters(Default):
    """Letter alignment alone. It makes no query."""

    reads_pages: ClassVar[bool] = False


def model_name(web: SearchEngine | None) -> str:
    return "letters" if web is None else "letters and pages"


def _ranking(evidence: Evidence, weights: NDArray[np.float64]) -> Ranking:
    """A long form is good if it is likelier than none, and at least a tenth as likely as the best."""
    scores = (evidence.columns @ weights).round(9)
    best = np.full(evidence.shorts.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, evidence.shorts, scores)
    good = scores > np.maximum(best[evidence.shorts] - np.log(10), 0)
    return Ranking(evidence.shorts, evidence.longs, chances(evidence.shorts, scores), good, evidence.pages)


@cache
def _shipped() -> dict[str, list[float]]:
    models = json.loads(SHIPPED.read_bytes())["weights"]
    return {name: [weights[key] for key in WITH_WEB if key in weights] for name, weights in models.items()}
