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
from linker.methods.sharing import once_for
from linker.short_forms.alignment import EVENTS
from linker.short_forms.forms import Asked, Forms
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
    """Labelled short forms' evidence is remembered, since cross-validation asks for it in every fold."""
    known: dict[int, Evidence] = once_for(asked.forms.profiles, web, "evidence", dict)
    for shorts in asked.batches(_SHORTS_AT_ONCE, "Weighing long forms"):
        if not asked.gold:
            yield _evidence(asked.forms, shorts, web)
            continue
        if new := [short for short in shorts.tolist() if short not in known]:
            evidence = _evidence(asked.forms, np.array(new), web)
            parts = (np.split(column, np.searchsorted(evidence.shorts, new[1:])) for column in evidence)
            known.update(zip(new, map(Evidence, *parts), strict=True))
        yield Evidence._make(map(np.concatenate, zip(*map(known.__getitem__, shorts.tolist()), strict=True)))


def _evidence(forms: Forms, shorts: Rows, web: SearchEngine | None) -> Evidence:
    letters = LetterFits.shared(forms)
    fits = letters.of(shorts)
    if web is None:
        return Evidence(
            fits.cases, fits.candidates, letters.evidence(fits.cases, fits.candidates), fits.pages
        )
    near = nearness(forms, fits, shorts, web)
    columns = np.hstack([letters.evidence(near.shorts, near.longs), near.evidence])
    return Evidence(near.shorts, near.longs, columns, near.pages)


def chances(shorts: Rows, scores: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each pair's probability. A short form's sum to less than 1, and the rest is for "none of these"."""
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
        return Ranking.joined(
            asked.forms.best(ranking_of(shorts, longs, columns @ weights, pages))
            for shorts, longs, columns, pages in gather(asked, web)
        )

    def fit(self, asked: Asked, web: SearchEngine | None) -> Self:
        from linker.short_forms.training import fit_weights

        web = web if self.reads_pages else None
        others = [(other, None if web is None else own) for other, own in asked.others if own or web is None]
        return replace(self, weights={model_name(web): fit_weights([(asked, web), *others])})


@dataclass(frozen=True)
class Letters(Default):
    """Letter alignment alone. It makes no query."""

    reads_pages: ClassVar[bool] = False


def model_name(web: SearchEngine | None) -> str:
    return "letters" if web is None else "letters and pages"


def ranking_of(shorts: Rows, longs: Rows, log_odds: NDArray[np.float64], pages: Rows) -> Ranking:
    """A long form is good if it is likelier than none, and at least a tenth as likely as the best."""
    log_odds, best = log_odds.round(9), np.full(shorts.max(initial=0) + 1, -np.inf)
    np.maximum.at(best, shorts, log_odds)
    good = log_odds > np.maximum(best[shorts] - np.log(10), 0)
    return Ranking(shorts, longs, chances(shorts, log_odds), good, pages)


@cache
def _shipped() -> dict[str, list[float]]:
    models = json.loads(SHIPPED.read_bytes())["weights"]
    return {name: [weights[key] for key in WITH_WEB if key in weights] for name, weights in models.items()}
