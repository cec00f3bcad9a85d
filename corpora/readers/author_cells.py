"""The names in a cell of authors.

Semicolons, bars, line breaks and "and" always separate names. A comma may also stand inside one, so each
comma is weighed: by the shape of the words on either side, then by how the rest of the column writes names.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from corpora.readers.words import (
    is_corporate,
    is_given_name,
    is_han,
    is_initials,
    looks_personal,
    without_others,
)

SURE = 9  # a weight that no habit of the column overturns; above zero means one name
HABIT = 4
_ENOUGH_FOR_A_HABIT = 20

_FIRM = re.compile(r"\|\|?|[;；、，]")
_LINE_BREAK = re.compile(r"[\t\r\n]+")
_AND = re.compile(r"(?<=[\s,])(?:and|And|AND|&|/|und|et(?! al))\s")
_COMMA = re.compile(",")
_SHIELDED = re.compile(r"&#?\w{2,8};|\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]")
_TAIL = re.compile(
    r"[JS]n?r\.?|II|III|IV|2nd|3rd|Ph\.? ?D\.?|M\.?Sc\.?|Esq\.?|(?:[bd]\. ?)?\d{4}[-–?\d.]*|\(.*\)|"
    r"(?i:inc|ltd|llc|plc|gmbh|eds?(?=\.)|editors?|author)\.?"
)
_PARTICLES = frozenset(["da", "de", "del", "della", "dos", "du", "el", "ten", "ter", "van", "von"])
_LINKS = re.compile(r"\s(?:of|for|on)\s")


class AmbiguousCell(Exception):
    """Nothing tells whether the comma is inside one name or between two."""


@dataclass
class _Part:
    """The text between two commas, with any "Jr." or bare initials that follow it."""

    text: str
    words: list[str]
    initials: list[bool]
    closed: bool = False  # it has its initials, and so is a whole name


@dataclass
class CellSplitter:
    """Splits the cells of one column, and learns from the clear ones how to read the doubtful."""

    inverted: int = 0  # names seen as "Surname, Given"
    natural: int = 0  # names seen without a comma
    has_comma_lists: bool = False
    surnames: set[str] = field(default_factory=set)
    whole_names: set[str] = field(default_factory=set)

    def split(self, cell: str, learn: bool = True) -> list[str] | None:
        """The names as written, or None if the cell must wait for `settle`."""
        cell = without_others(cell)
        pieces = firm_pieces(cell)
        if len(pieces) == 1 and not _AND.search(cell):
            pieces = _cut(cell, _LINE_BREAK)
        names = []
        for piece in pieces:
            if len(pieces) > 1 and piece.count(",") < 2 and not _AND.search(piece):
                names.append(piece)
                continue
            clauses = [_parts(clause) for clause in _clauses(piece)]
            if len(pieces) == len(clauses) == 1 and _is_doubtful(clauses[0]):
                self.has_comma_lists |= _shape(*clauses[0]) + _vocabulary(*clauses[0]) < -2
                return None
            found = [name for parts in clauses for name in _join(parts, _leaning(parts, clauses))]
            self.has_comma_lists |= len(found) > len(clauses) and "," not in found[0]
            is_one = len(pieces) > len(clauses) == 1 and any(len(name.split()) == 1 for name in found)
            names += [piece] if is_one else found  # "Yudin, Yu, V" between semicolons
        names = [name.strip() for name in names]
        if learn:
            self._learn(names)
        return names

    def settle(self, cell: str) -> list[str]:
        """For a cell with one doubtful comma, once the whole column has been seen."""
        left, right = _parts(without_others(cell))
        ours, theirs = left.text.strip(), right.text.strip()
        weight = _shape(left, right) + _vocabulary(left, right) + self._habit()
        weight += SURE * ((ours in self.surnames) - (ours in self.whole_names or theirs in self.whole_names))
        if not (weight := weight or self._habit() or -self.has_comma_lists):
            raise AmbiguousCell
        return [f"{left.text},{right.text}".strip()] if weight > 0 else [ours, theirs]

    def _learn(self, names: list[str]) -> None:
        for name in names:
            surname, comma, given = name.partition(",")
            if comma and not _TAIL.fullmatch(given.strip()):
                self.inverted += 1
                self.surnames.add(surname)
            elif (" " in name or is_han(name)) and (name in self.whole_names or not is_corporate(name)):
                self.natural += 1
                self.whole_names.add(name)

    def _habit(self) -> int:
        fewer, more = sorted([self.inverted, self.natural])
        strength = HABIT if more >= _ENOUGH_FOR_A_HABIT * (fewer + 1) else 2 * (more > 5 * fewer)
        return strength if self.inverted > self.natural else -strength


def firm_pieces(cell: str) -> list[str]:
    """Split only where no person's name could go on."""
    return _cut(cell, _FIRM)


def _spans(text: str, separator: re.Pattern[str]) -> Iterator[tuple[int, int]]:
    """What lies between separators, leaving alone those inside brackets and HTML entities."""
    start = 0
    for found in separator.finditer(_SHIELDED.sub(lambda shielded: "_" * len(shielded[0]), text)):
        yield start, found.start()
        start = found.end()
    yield start, len(text)


def _cut(text: str, separator: re.Pattern[str]) -> list[str]:
    if not _SHIELDED.search(text):
        return separator.split(text)
    return [text[start:end] for start, end in _spans(text, separator)]


def _clauses(text: str) -> list[str]:
    """Split at "and", except where it is part of an organisation's name."""
    spans: list[tuple[int, int]] = []
    before = ""
    for start, end in _spans(text, _AND):
        clause = text[start:end]
        spans.append((spans.pop()[0] if spans and _is_one_body(before, clause) else start, end))
        before = clause
    return [clause for start, end in spans if (clause := text[start:end]).strip(" ,")]


def _is_one_body(before: str, after: str) -> bool:
    """ "Food and Drug Administration", "Institute of Allergy and Infectious Diseases"."""
    left, right = before.rpartition(",")[2].strip(), after.partition(",")[0].strip()
    if is_corporate(left):
        parts = _parts(after)[:2]
        is_person = (
            looks_personal(right)
            or (parts and parts[0].closed)
            or (len(parts) == 2 and _shape(*parts) == SURE)
        )
        return not is_person and (" " not in right or bool(_LINKS.search(left)))
    stands_alone = "," not in before or looks_personal(before.split(",")[-2])
    return stands_alone and left.isalpha() and len(left) > 3 and is_corporate(right)


def _parts(clause: str) -> list[_Part]:
    parts: list[_Part] = []
    shouting = clause.isupper()
    for text in _cut(clause, _COMMA):
        words = _SHIELDED.sub("", text).split() or text.split()
        initials = [is_initials(word, shouting) for word in words]
        if not words:
            continue
        if parts and ((tail := _TAIL.fullmatch(text.strip())) or all(initials)):
            parts[-1].text += f",{text}"
            parts[-1].closed |= not tail
        else:
            parts.append(_Part(text, words, initials))
    return parts


def _shape(left: _Part, right: _Part) -> int:
    """How strongly the two look like the halves of "Surname, Given"."""
    if is_corporate(left.text):
        return SURE if len(right.words) == 1 and not right.closed else -SURE
    if left.closed or is_corporate(right.text) or (len(left.words) > 1 and any(left.initials)):
        return -SURE
    if right.closed:
        return 3 if len(left.words) == len(right.words) == 1 else -SURE
    if is_han(left.text.strip()) and is_han(
        right.text.strip()
    ):  # two characters may be a surname or a whole name
        return SURE * (len(left.words[0]) == 1)
    if len(left.words) == 1 and (right.initials[-1] or len(right.words) == 1):
        return SURE
    first = left.words[0]
    particle = first.lower() in _PARTICLES and (3 if first.islower() else 1)
    return 3 * (len(left.words) == 1) + 2 * (len(right.words) == 1 or right.initials[-1]) + particle


def _vocabulary(left: _Part, right: _Part) -> int:
    starts_given, ends_given = is_given_name(left.words[0]), is_given_name(right.words[-1])
    if starts_given and len(left.words) > 1 and len(right.words) > 1:
        return -1 if ends_given else -3
    return 2 * (ends_given and not starts_given and is_given_name(right.words[0]))


def _is_doubtful(parts: list[_Part]) -> bool:
    return len(parts) == 2 and abs(_shape(*parts)) < SURE


def _leaning(parts: list[_Part], clauses: list[list[_Part]]) -> int:
    """What the cell as a whole says of its commas: whether its parts come in pairs."""
    last, parts = clauses[-1], [part for part in parts if not part.closed]
    if len(parts) % 2 or (len(last) == 1 and not last[0].closed and not is_corporate(last[0].text)):
        return -HABIT
    if len(parts) == 2:
        return HABIT
    paired = sum(_shape(*pair) > 0 for pair in zip(parts[::2], parts[1::2], strict=True))
    return 1 if paired > len(parts) / 4 else -HABIT


def _join(parts: list[_Part], leaning: int) -> Iterator[str]:
    place = 0
    while place < len(parts):
        pair = parts[place : place + 2]
        weight = _shape(*pair) + leaning if len(pair) == 2 else 0
        # Only a cell's first name is inverted in a list that is otherwise in natural order.
        if weight > 0 or (not place and -2 <= weight < 0 and weight + _vocabulary(*pair) > 0):
            yield f"{pair[0].text},{pair[1].text}"
            place += 2
        else:
            yield pair[0].text
            place += 1
