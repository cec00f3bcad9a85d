"""Long forms that the crawl gives for short forms: "Long Form (SF)", "SF (Long Form)", "SF stands for …"."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from math import log
from typing import NamedTuple

import numpy as np

from indexer.engine import SearchEngine
from linker.adaptive.ranking import Ranking
from linker.short_forms.forms import Asked, Forms
from linker.short_forms.letters import letter_fits
from linker.short_forms.model import ranking_of
from linker.short_forms.places import read_pages
from linker.short_forms.spelling import CONTENT, words_of
from linker.short_forms.stretches import Stretch, stretches_on

PAGES = 100  # of each short form's top pages
_SHORTS_AT_ONCE = 2000
_PLAUSIBLE, _GOOD = 1.5, 3.0  # in log-odds


class Discovered(NamedTuple):
    forms: Forms  # with the long forms that were found
    ranking: Ranking


@dataclass
class _Sightings:
    """One long form of one short form, in all its spellings."""

    spellings: Counter[str] = field(default_factory=Counter)
    pages: set[int] = field(default_factory=set)
    explained: set[int] = field(default_factory=set)  # the pages where it stands beside the short form
    best: tuple[float, int] = (-np.inf, -1)  # the highest log-odds, and their page

    def add(self, stretch: Stretch, odds: float) -> None:
        self.spellings[stretch.text] += 1
        self.pages.add(stretch.page)
        if stretch.place >= 0:
            self.explained.add(stretch.page)
        self.best = max(self.best, (odds, stretch.page))

    @property
    def score(self) -> float:
        return self.best[0] + log(len(self.pages)) / 2 + 1.5 * log((1 + len(self.explained)) / 2) - _GOOD


def discover(forms: Forms, web: SearchEngine) -> Discovered:
    """Each short form's long forms, by how well the letters fit and how many pages give them."""
    found: dict[tuple[int, str], _Sightings] = defaultdict(_Sightings)
    for shorts in Asked.of(forms).batches(_SHORTS_AT_ONCE, "Reading pages"):
        pages = web.search_many([forms.shorts[short] for short in shorts], [""] * len(shorts), k=PAGES).pages
        stretches = read_pages(forms, shorts, pages.tolist(), web, stretches_on)
        for stretch, odds in _explanations(forms.shorts, stretches):
            found[stretch.short, key_of(stretch.text)].add(stretch, odds)
    longs: dict[str, int] = {}
    rows = [
        (short, longs.setdefault(seen.spellings.most_common(1)[0][0], len(longs)), seen.best[1])
        for (short, _), seen in found.items()
    ]
    cases, candidates, shown = np.array(rows, np.int64).reshape(-1, 3).T
    scores = np.array([seen.score for seen in found.values()])
    ranking = ranking_of(cases, candidates, scores, shown)
    return Discovered(replace(forms, longs=list(longs)), ranking)


def key_of(long: str) -> str:
    """What spellings of one long form share: no case, spaces, plurals, or words such as "3rd Workshop"."""
    return "".join(word.letters.removesuffix("s") for word in words_of(long) if word.kind == CONTENT) or long


def _explanations(shorts: Sequence[str], stretches: Sequence[Stretch]) -> Iterator[tuple[Stretch, float]]:
    """For each place, the stretch that fits its short form best, if any is plausible; and its log-odds."""
    texts: dict[str, int] = {}
    rows = [(one.short, texts.setdefault(one.text, len(texts))) for one in stretches]
    owners, longs = np.array(rows, np.int64).reshape(-1, 2).T
    odds = letter_fits(shorts, list(texts), owners, longs) + [one.bonus for one in stretches]
    plausible = ((stretches[row], float(odds[row])) for row in np.flatnonzero(odds > _PLAUSIBLE).tolist())
    for _, rivals in groupby(plausible, lambda found: found[0][:3]):
        yield max(rivals, key=lambda found: found[1])
