"""Long forms that the crawl gives for short forms: "Long Form (SF)", "SF (Long Form)", "SF stands for …"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from indexer.engine import SearchEngine
from linker.adaptive.ranking import Ranking
from linker.short_forms.forms import Asked, Forms
from linker.short_forms.letters import letter_fits
from linker.short_forms.model import chances
from linker.short_forms.places import Place, read_places
from linker.short_forms.spelling import CONTENT, letters_of, words_of

PAGES = 100  # of each short form's top pages
_PLACES_ON_A_PAGE, _SHORTS_AT_ONCE = 6, 2000

# What may stand between the two forms, and what it adds to the log-odds that one explains the other.
_YEAR = r"(?:[ -]?['’]?\d{2,4})?"
_LONG_FIRST = (
    (re.compile(r"""["”’']? ?[(\[](?:aka |or |abbreviated )?["“']?\Z"""), 0.0),
    (re.compile(r"(?:,? or|,| [-–—]|, (?:also )?(?:known as|called|abbreviated(?: as| to)?)) \Z"), -1.5),
)
_SHORT_FIRST = (
    (re.compile(rf"""{_YEAR}["”]? ?[(\[]["“]?"""), 0.0),
    (
        re.compile(
            r"""["”]?,? (?:which )?(?:stands for|means|(?:is )?(?:short|an acronym|an abbreviation) (?:for|of)) ["“]?"""
        ),
        0.0,
    ),
    (re.compile(rf"{_YEAR}(?: ?[:=—]| --?| –|,| is| or)\s"), -1.5),
    (re.compile(rf"{_YEAR}\s+"), -3.0),
)
_ALONE = re.compile(r"s?(?![\w-])|[ -]?['’]?\d")  # after "Long Form (SF": not the start of another word
_BREAK = re.compile(r"""[\n()\[\]{}<>;=|"“”!?*_]|(?<=\w\w\w)\.(?:\s|$)|\s[-–—]+\s""")
_WORD = re.compile(r"[^\W_]+(?:['’]s)?")
_PLAUSIBLE = 1.5  # in log-odds
_WORD_COST = 0.01  # of two stretches that fit alike, the shorter wins


class Discovered(NamedTuple):
    forms: Forms  # with the long forms that were found
    ranking: Ranking


@dataclass
class _Sightings:
    """One long form of one short form, in all its spellings."""

    spellings: Counter[str] = field(default_factory=Counter)
    pages: set[int] = field(default_factory=set)
    best: tuple[float, int] = (-np.inf, -1)  # the highest log-odds, and their page

    @property
    def score(self) -> float:
        return self.best[0] + 1.5 * np.log(len(self.pages)) - 2 * _PLAUSIBLE


def discover(forms: Forms, web: SearchEngine) -> Discovered:
    """Each short form's long forms, by how well the letters fit and how many pages give them."""
    found: dict[tuple[int, str], _Sightings] = defaultdict(_Sightings)
    for shorts in Asked.of(forms).batches(_SHORTS_AT_ONCE, "Reading pages"):
        pages = web.search_many([forms.shorts[short] for short in shorts], [""] * len(shorts), k=PAGES).pages
        places = read_places(forms, shorts, pages.tolist(), web, _PLACES_ON_A_PAGE)
        for place, long, odds in _explanations(forms.shorts, places):
            seen = found[place.short, key_of(long)]
            seen.spellings[long] += 1
            seen.pages.add(place.page)
            seen.best = max(seen.best, (odds, place.page))
    longs: dict[str, int] = {}
    rows = [
        (short, longs.setdefault(seen.spellings.most_common(1)[0][0], len(longs)), seen.best[1])
        for (short, _), seen in found.items()
    ]
    cases, candidates, shown = np.array(rows, np.int64).reshape(-1, 3).T
    scores = np.array([seen.score for seen in found.values()])
    ranking = Ranking(cases, candidates, chances(cases, scores), scores > 0, shown)
    return Discovered(replace(forms, longs=list(longs)), ranking)


def key_of(long: str) -> str:
    """The same for spellings of one long form: without case, spaces, plurals, or words such as "3rd Workshop"."""
    return "".join(word.letters.removesuffix("s") for word in words_of(long) if word.kind == CONTENT) or long


def _explanations(shorts: Sequence[str], places: Sequence[Place]) -> Iterator[tuple[Place, str, float]]:
    """For each place, the stretch beside it that fits the short form best, if any is plausible."""
    stretches: dict[str, int] = defaultdict(lambda: len(stretches))
    rows, odds = [], []
    for number, place in enumerate(places):
        for stretch, bonus in _stretches(place, letters_of(shorts[place.short])):
            rows.append((number, place.short, stretches[stretch]))
            odds.append(bonus)
    numbers, owners, longs = np.array(rows, np.int64).reshape(-1, 3).T
    texts = list(stretches)
    scores = letter_fits(shorts, texts, owners, longs) + odds
    best = Ranking.of(numbers, longs, scores).take(scores > _PLAUSIBLE).top(1)
    for number, long, score in zip(
        best.cases.tolist(), best.candidates.tolist(), best.scores.tolist(), strict=True
    ):
        yield places[number], texts[long], score


def _stretches(place: Place, letters: str) -> Iterator[tuple[str, float]]:
    """Runs of words that end just before the short form, or begin just after it."""
    most = min(len(letters) + 8, 2 * len(letters) + 2)
    for pattern, bonus in _LONG_FIRST:
        if (gap := pattern.search(place.before, len(place.before) - 25)) and _ALONE.match(place.after):
            text = _BREAK.split(place.before[: gap.start()])[-1]
            starts = [word.start() for word in _WORD.finditer(text)][: -most - 1 : -1]
            yield from _possible([text[start:].strip() for start in starts], letters, bonus)
            break
    for pattern, bonus in _SHORT_FIRST:
        if gap := pattern.match(place.after):
            text = re.sub("^(?:[Tt]he|an?) ", "", _BREAK.split(place.after[gap.end() :], 1)[0].lstrip())
            ends = [word.end() for word in _WORD.finditer(text)][:most]
            yield from _possible([text[:end] for end in ends], letters, bonus)
            break


def _possible(stretches: Sequence[str], letters: str, bonus: float) -> Iterator[tuple[str, float]]:
    """A long form is longer than its short form, does not hold it, and begins with one of its letters."""
    for count, stretch in enumerate(stretches):
        folded = stretch.lower()
        if (
            len(stretch) > len(letters) + 1
            and set(folded[:2]) & set(letters)
            and letters not in _WORD.findall(folded)
        ):
            yield stretch, bonus - _WORD_COST * count
