"""A name as words, each with the part that it plays."""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from indexer.analysis import tokens
from linker.organisations.spelling import KANA, UNSPACED, hepburn, is_kana, is_unspaced
from linker.organisations.vocabulary import (
    EVENTS,
    LEGAL,
    LEGAL_ENDINGS,
    LINKS,
    NUMBERS,
    TYPES,
    UNSPACED_LEGAL,
    sense,
)

MAX_WORDS = 40  # the longest of 40,479 registry names has 32; later words are not compared


class Role(IntEnum):
    MAIN = 0
    ASIDE = 1  # in brackets: a country, an acronym, a former name
    LINK = 2  # "of", "de", "und"
    LEGAL = 3  # "Inc.", "GmbH"
    EDITION = 4  # "Proceedings", "5th" and "2019" in the name of an event


class Word(NamedTuple):
    text: str  # without case or accents. A run in a script without spaces is one word, as written
    role: Role = Role.MAIN
    capitals: bool = False  # written as an acronym is: "IIT", "SemEval"
    dotted: bool = False  # written as an abbreviation is: "Chem."
    loose: bool = False  # from a script whose vowels do not carry over: kana, Arabic, Hebrew


_DOTTED_LETTERS = re.compile(r"(?<![^\W\d_])(?:[^\W\d_]\. ?)+[^\W\d_](?:\.|(?![\w'’]))|\bA/S\b")
_POSSESSIVE = re.compile(r"(?<=\w)['’ʼ`´](?=[sS]\b)")
_UNSPACED_LEGAL = re.compile("|".join(sorted(UNSPACED_LEGAL, key=lambda form: (-len(form), form))))
_PIECE = re.compile(rf"[()\[\],]|[{UNSPACED}]+|[{KANA}]+|[^\s()\[\],./&+'’\-–—:;{UNSPACED}{KANA}]+\.?")
_DIGITS = re.compile(r"(\d+)(?:(?:st|nd|rd|th|eme|er|e)$)?|(\D+)")
EDITION = re.compile(r"(?i)\b(?:proc(?:eedings)?\b\.?(?: of)?(?: the)?|\d+(?:st|nd|rd|th)?\b)|(?:19|20)\d\d")
_YEAR = re.compile(r"(19|20)\d\d")


def parse(name: str) -> list[Word]:
    text = _POSSESSIVE.sub("", unicodedata.normalize("NFKC", name))
    text = _DOTTED_LETTERS.sub(lambda found: re.sub(r"[./ ]", "", found[0]) + ". ", text)
    text = _UNSPACED_LEGAL.sub(" Ltd ", text)
    words: list[Word] = []
    depth, after_comma = 0, -1
    for piece in _PIECE.findall(text):
        if piece in "([":
            depth += 1
        elif piece in ")]":
            depth = max(depth - 1, 0)
        elif piece == ",":
            after_comma = len(words)
        else:
            words += _words(piece, depth > 0)
    del words[MAX_WORDS:]
    _mark_legal_ending(words, after_comma)
    _mark_edition(words)
    if not any(word.role == Role.MAIN for word in words):  # "The Limited", "(ISC)"
        return [word._replace(role=Role.MAIN) for word in words]
    return words


@lru_cache(1 << 17)
def _words(piece: str, aside: bool) -> tuple[Word, ...]:
    role = Role.ASIDE if aside else Role.MAIN
    if is_unspaced(piece):
        return (Word(piece, role),)
    if is_kana(piece):
        return (
            (Word(text, Role.LINK if piece in LINKS else role, loose=True),)
            if (text := hepburn(piece))
            else ()
        )
    loose = "\u0590" <= piece[0] <= "\u06ff"
    capitals = sum(map(str.isupper, piece)) > 1
    words = []
    for token in tokens(piece):
        for digits, letters in _DIGITS.findall(token):
            text = NUMBERS.get(letters, letters) or digits.lstrip("0") or "0"
            part = Role.LEGAL if text in LEGAL else Role.LINK if text in LINKS else role
            words.append(Word(text, part, capitals and not text.isdigit(), piece.endswith("."), loose))
    # The 4 of "NLP4MusA" is a part of the acronym, and the year of "ACL2019" is not.
    if len(words) > 2 and words[1].text in ("2", "4"):
        return (Word("".join(word.text for word in words), role, capitals),)
    return tuple(words)


def _mark_legal_ending(words: list[Word], after_comma: int) -> None:
    """ "SAS" is a legal form in "Thales SAS", and an academy in "Institute of Physics SAS"."""
    main = [place for place, word in enumerate(words) if word.role == Role.MAIN]
    typed = any(sense(word.text) in TYPES for word in words)
    for size in (3, 2, 1):
        ending = [words[place] for place in main[-size:]]
        if len(main) <= size:
            continue
        letters = "".join(word.text for word in ending)
        set_off = ending[-1].dotted and (size == 1 or not typed)
        set_off |= main[-size] == after_comma and not typed
        if (set_off and letters in _legal_forms()) or (size == 1 and not typed and letters in LEGAL_ENDINGS):
            for place in main[-size:]:
                words[place] = words[place]._replace(role=Role.LEGAL)
            return


@cache
def _legal_forms() -> frozenset[str]:
    from cleanco.termdata import terms_by_country

    forms = {"".join(tokens(term)) for terms in terms_by_country.values() for term in terms}
    return frozenset(forms - {"uk", "nl", "sp", "sc", "sd", "ok", "ca", "ky", "pa", "ks", "ent", "sem"})


def _mark_edition(words: list[Word]) -> None:
    """A venue is the series, so its number and year are set aside. A hospital's or a unit's number stays."""
    senses = [sense(word.text) for word in words]
    event = not EVENTS.isdisjoint(senses)
    if not event and not any(map(_YEAR.fullmatch, senses)):
        return
    others = [word for word in words if not word.text.isdigit() and word.role == Role.MAIN]
    if event or (all(word.capitals for word in others) and not {"umr", "ea", "ur", "ums"} & set(senses)):
        for place, meant in enumerate(senses):
            if meant.isdigit() or meant in ("proceedings", "annual", "volume", "vol"):
                words[place] = words[place]._replace(role=Role.EDITION)
