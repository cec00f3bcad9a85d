"""How two names differ: in words for a reviewer, and where the difference rules out one organisation."""

from functools import lru_cache
from typing import NamedTuple

from linker.organisations.glossary import senses_of, words_of
from linker.organisations.parsing import Role
from linker.organisations.spelling import romanised
from linker.organisations.usage import term
from linker.organisations.vocabulary import BODIES, PARTS, TYPES, UNITS

_BODIES, _UNITS, _PARTS = (frozenset(map(term, words)) for words in (BODIES, UNITS, PARTS))
_UNIVERSITY, _RESEARCH = term("university"), term("research")
_ARMS = _PARTS | {*map(term, ["school", "laboratory", "group", "library", "hospital"])}
_PARENTS = _BODIES | {*map(term, ["institute", "hospital", "college", "school", "museum", "clinic"])}
_SHORT_NAME = 2  # main words; a word added to a longer name seldom makes it another
_UNTELLING = frozenset(map(term, [*TYPES, "annual", "group", "international", "national"]))
_OFFSHOOTS = frozenset(map(term, ["press", "hospital", "library", "museum", "observatory", "alumni"]))


class _Outline(NamedTuple):
    words: dict[str, str]  # the main ones as written, by term, in order
    terms: frozenset[str]  # with every other sense of those words
    numbers: frozenset[str]
    legal: str


@lru_cache(1 << 17)
def _outline(name: str) -> _Outline:
    words = words_of(name)
    main = {term(word.text): word.text for word in words if word.role == Role.MAIN}
    senses = (term(sense) for word in main.values() for sense in senses_of(word))
    legal = "".join(word.text for word in words if word.role == Role.LEGAL)
    return _Outline(main, frozenset([*main, *senses]), frozenset(filter(str.isdigit, main)), legal)


def conflict(one: str, other: str) -> str:
    """Why these cannot be one organisation, or ""."""
    first, second = _outline(one), _outline(other)
    numbered = first.numbers and second.numbers and first.numbers.isdisjoint(second.numbers)
    if numbered and not first.terms.isdisjoint(second.terms):
        return "their numbers differ"
    if _is_part(first, second) or _is_part(second, first):
        return "one is a part of the other"
    return ""


def _is_part(part: _Outline, whole: _Outline) -> bool:
    """It has all the words of the whole, and adds a department, or a unit if the whole is a university."""
    added, lacking = part.words.keys() - whole.terms, whole.words.keys() - part.terms
    if lacking == {_UNIVERSITY} and len(whole.words) == 2:  # "Harvard Medical School", "Harvard University"
        return len(added) > 1 and _BODIES.isdisjoint(added) and not _ARMS.isdisjoint(added)
    if lacking or not whole.words:
        return False
    if _RESEARCH in added and len(added) == len(whole.words) == 1:  # "Microsoft Research"
        return True
    if not _BODIES.isdisjoint(added) or not _PARTS.isdisjoint(whole.terms):  # what is added is the parent
        return False
    if len(added) == 1:
        return _UNIVERSITY in whole.words and added <= _OFFSHOOTS
    if not _PARTS.isdisjoint(
        added
    ):  # a ministry's name, such as "Department of Energy", may head an office's
        return not _PARENTS.isdisjoint(whole.terms) or (
            len(whole.words) <= 2 and _UNITS.isdisjoint(whole.terms)
        )
    return _UNIVERSITY in whole.words and _UNITS.isdisjoint(whole.terms) and not _UNITS.isdisjoint(added)


def further_name(longer: str, shorter: str) -> str:
    """A telling word that is added to a short name, or to an acronym: Oxford Brookes, MIT Media."""
    part, whole = _outline(longer), _outline(shorter)
    added = [word for key, word in part.words.items() if key not in whole.terms and key not in _UNTELLING]
    initials = "".join(word[0] for word in whole.words.values())
    if len(initials) > 1 and initials in added:
        added.remove(initials)
    elif not 0 < len(whole.words) <= _SHORT_NAME or whole.words.keys() - part.terms:
        return ""
    spelled_out = "".join(word for key, word in part.words.items() if key not in whole.terms)
    if len(whole.words) == 1 and len(added) > 1 and _spells("".join(whole.words.values()), spelled_out):
        return ""  # "MIT Massachusetts Institute of Technology"
    return added[0] if added else ""


def describe(one: str, other: str) -> str:
    first, second = sorted(map(_outline, (one, other)), key=lambda outline: len(outline.words))
    ours, theirs = (
        [word for key, word in this.words.items() if key not in that.terms]
        for this, that in ((first, second), (second, first))
    )
    notes = [conflict(one, other)]
    if len(first.words) == len(ours) == 1 < len(theirs) and _spells(ours[0], "".join(second.words.values())):
        return f"{ours[0].upper()} can be short for the other name"
    for word in list(ours):
        if partner := next((w for w in theirs if w.startswith(word) or word.startswith(w)), None):
            notes.append("{} can be short for {}".format(*sorted([word.title(), partner.title()], key=len)))
            ours.remove(word)
            theirs.remove(partner)
    if ours and theirs:
        notes.append(f"one has {' '.join(ours).title()} where the other has {' '.join(theirs).title()}")
    elif ours or theirs:
        notes.append(f"only one has {' '.join(ours or theirs).title()}")
    shared = [key for key in first.words if key in second.words]
    notes += [
        f"{first.words[key].title()} stands for {second.words[key].title()}"
        for key in shared
        if first.words[key] != second.words[key]
    ][:3]
    if shared != [key for key in second.words if key in first.words]:
        notes.append("the words are in another order")
    if first.legal != second.legal:
        notes.append(
            "the legal forms differ" if first.legal and second.legal else "only one has a legal form"
        )
    return "; ".join(filter(None, notes)) or "the same words, apart from small words, brackets or an edition"


def _spells(short: str, long: str) -> bool:
    letters = iter(romanised(long))
    return all(letter in letters for letter in romanised(short))
