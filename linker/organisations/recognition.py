"""Telling that a list is not of people, before the rules for personal names make nonsense of it."""

import logging
import re
from collections.abc import Iterable

from indexer.analysis import tokens
from indexer.errors import InputError
from linker.kinds import Kind, kind_named
from linker.organisations.spelling import UNSPACED
from linker.organisations.vocabulary import LEGAL, SENSES, TYPES

_SAMPLE = 1000
_FIELDS = """research science technology engineering systems services group committee federation network
    national international industries solutions holdings consortium authority pharmaceutical
    electronics airlines"""
_MEANINGS = TYPES | {*_FIELDS.split()}
# Short words and these are names too: "Co", "Lab", "Senter", "Bureau", "Vien", "Dewan".
_ALSO_NAMES = {
    "press",
    "branch",
    "bureau",
    "senter",
    "senta",
    "dewan",
    "badan",
    "conseil",
    "council",
    "kaisha",
}
_TELLING = (
    {word for word, senses in SENSES.items() if len(word) > 4 and senses[0] in _MEANINGS}
    | {word for word in LEGAL if word.isascii() and len(word) > 2}
    | _MEANINGS
    | {"of", "for", "univ", "inst", "dept", "conf", "proc"}
) - _ALSO_NAMES
_UNSPACED_TYPES = [word for word, senses in SENSES.items() if len(word) > 1 and senses[0] in TYPES]
_SHAPE = re.compile(
    "|".join(
        [
            r"^\W*[A-Z]{3,8}(?:[ '-]*\d{2,4})?\W*$",  # "UNESCO", "ACL 2019"
            r"\w\w,? (?:Co\.|S\.p\.A\.?)$",
            "公司|会社|회사",
            *filter(re.compile(f"[{UNSPACED}]").match, _UNSPACED_TYPES),
        ]
    )
)


def kind_for(asked: str | None, names: Iterable[str], source: str = "the list") -> Kind:
    """The kind that was asked for, or people. A list that plainly is not people needs to be asked for."""
    kind = kind_named(asked or "person")
    if kind.name == "person" and (doubt := why_not_people(names)):
        problem = f"{source} does not look like a list of people: {doubt}"
        if not asked:
            raise InputError(
                f"{problem}. Give --kind organisation for organisations or venues, or --kind person to go on"
            )
        logging.getLogger("namelink").warning("%s. Treating them as people, as asked.", problem)
    return kind


def why_not_people(names: Iterable[str]) -> str:
    """What shows that these are not people's names, or "". A few corporate authors do not."""
    distinct = [name for name in dict.fromkeys(names) if name.strip()]
    sample = distinct[:: len(distinct) // _SAMPLE + 1]
    odd = [name for name in sample if _SHAPE.search(name) or not _TELLING.isdisjoint(tokens(name[:300]))]
    if not odd or len(odd) < len(sample) * (0.3 if len(odd) >= 10 else 0.5):
        return ""
    examples = " and ".join(f'"{name[:60]}"' for name in odd[:2])
    return f"{len(odd) / len(sample):.0%} of its names are like {examples}"
