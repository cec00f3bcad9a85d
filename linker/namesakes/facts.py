"""Biographical facts, read off the words near the name."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from indexer.search.name_order import SUFFIXES
from linker.namesakes.bags import bag_of_runs, tally
from linker.namesakes.matrices import Square, cosines
from linker.namesakes.mentions import Naming
from linker.namesakes.tagging import capitalised_runs
from linker.namesakes.text import COMMA, Places, Runs, Text

OCCUPATIONS = frozenset(Path(__file__).with_name("occupations.txt").read_text("utf-8").split())

_ORGANISATION_WORDS = frozenset(
    """academy agency association bank center centre church clinic club college commission committee company
    corp corporation council foundation gmbh group hospital inc institut institute laboratories
    laboratory labs library llc llp ltd ministry museum orchestra party school society studios theater theatre
    universidad universita universitat universite universiteit university""".split()  # noqa: SIM905
)
# In tokens from the name.
_OCCUPATION_REACH, _ORGANISATION_REACH, _BIRTH_REACH = 10, 25, 12
_LONGEST_ORGANISATION, _LONGEST_DATE = 7, 6
_LIFESPANS = range(16, 106)


class Facts(NamedTuple):
    """Where the text states each kind of fact."""

    occupation: Runs
    organisation: Runs
    birth_year: Runs
    fuller_name: Runs  # whole mentions that say more than the name asked for


def find_facts(text: Text, naming: Naming) -> Facts:
    terms, distances = text.terms, naming.distances
    is_occupation = (terms.among(OCCUPATIONS) & ~terms.in_name)[text.tokens]
    occupations = np.flatnonzero(is_occupation & (distances <= _OCCUPATION_REACH))
    runs = capitalised_runs(text)
    lengths = runs.ends - runs.starts
    runs = runs.take(
        (lengths > 1) & (lengths <= _LONGEST_ORGANISATION) & (distances[runs.starts] <= _ORGANISATION_REACH)
    )
    organisations = runs.take(
        runs.having(terms.among(_ORGANISATION_WORDS)[text.tokens]) & ~runs.having(distances == 0)
    )
    births = _birth_years(text, naming.mentions)
    return Facts(
        Runs(occupations, occupations + 1), organisations, Runs(births, births + 1), _fuller(text, naming)
    )


def compare_facts(text: Text, naming: Naming) -> dict[str, tuple[Square, Square]]:
    """By fact: how far two pages agree, from 0 to 1; and whether both state it and share no value."""
    facts = find_facts(text, naming)
    counts = {fact: bag_of_runs(text, runs).counts for fact, runs in facts._asdict().items()}
    initials = text.terms.first_bytes[text.tokens[naming.middles]]  # "Paul D. Clough" is "Paul David Clough"
    counts["fuller_name"] = tally(text.pages[naming.middles], initials, (text.size, 256))
    compared = {}
    for fact, stated in counts.items():
        agreement, known = cosines(stated), np.diff(stated.indptr) > 0
        compared[fact] = agreement, (agreement == 0) & known & known[:, None]
    return compared


def _fuller(text: Text, naming: Naming) -> Runs:
    starts, ends = naming.mentions
    after = np.minimum(ends, len(text) - 1)
    is_suffix = text.terms.among(SUFFIXES) & ~text.terms.in_name
    suffixed = is_suffix[text.tokens[after]] & (text.gaps[after] <= COMMA)
    with_middle = np.searchsorted(naming.middles, ends) > np.searchsorted(naming.middles, starts)
    return Runs(starts, ends + suffixed).take(with_middle | suffixed)


def _birth_years(text: Text, mentions: Runs) -> Places:
    """The first year after a mention, if "born" leads to it or if it opens a life span: (1739–1812)."""
    places = mentions.ends[:, None] + np.arange(_BIRTH_REACH + _LONGEST_DATE)
    places = np.minimum(places, len(text) - 1)
    on_page = text.pages[places] == text.pages[mentions.starts, None]
    years = text.terms.years[text.tokens[places]] * on_page
    rows, steps = np.arange(len(places)), np.arange(places.shape[1])
    first = (years > 0).argmax(axis=1)
    second = ((years > 0) & (steps > first[:, None])).argmax(axis=1)
    before = (steps < first[:, None]) & (steps >= first[:, None] - _LONGEST_DATE)
    born = (text.terms.among(["born", "b", "birth", "birthdate"])[text.tokens[places]] & before).any(axis=1)
    age = years[rows, second] - years[rows, first]
    span = (first <= 3) & (second > first) & (second - first <= 4) & np.isin(age, _LIFESPANS)
    return np.unique(places[rows, first][(years[rows, first] > 0) & (born | span)])
