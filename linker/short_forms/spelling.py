"""Short and long forms as arrays of letters and words, with the hints that case and punctuation give."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.analysis import tokens
from indexer.store.arrays import starts_of

MAX_LETTERS = 64  # of a short form; later ones are not aligned

# How a letter of a short form is written: the L of "ACL", the E of "SemEval", its v, or any of "semeval".
CAPITAL, HEAD, SMALL, UNCASED = range(4)
# What a word of a long form is: "Translation", "of", "Workshop", or "3rd" and anything in brackets.
CONTENT, LINKING, GENERIC, ASIDE = range(4)

_WORD = re.compile(r"[^\W_]+(?:[\u0300-\u036f]+[^\W_]*)*|[&+()\[\]]")
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b")
_ORDINAL = re.compile(r"\d+(st|nd|rd|th)|(19|20)\d\d")
_LINKING = """& + a an and as at by for from in into its of on or over the their through to via with
    da das de del della der des di die do du e el en et fur la las le les los und van voor y zu"""
_GENERIC = """annual conf conference congress international joint journal meeting proceedings symposium
    workshop workshops co company corp corporation gmbh inc incorporated limited llc ltd plc"""
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_KINDS = {
    word: kind
    for kind, words in ((LINKING, _LINKING), (GENERIC, _GENERIC), (GENERIC, _ORDINALS))
    for word in words.split()
}
_NUMBERS = "zero one two three four five six seven eight nine"
_SOUNDS = {"for": "4", "to": "2", "and": "&", "plus": "&", "+": "&", "cross": "x", "you": "u", "see": "c"}
_SOUNDS |= {
    word: str(number)
    for words, first in ((_NUMBERS, 0), (_ORDINALS, 1))
    for number, word in enumerate(words.split()[: 10 - first], first)
}


class Word(NamedTuple):
    letters: str  # without case or accents
    capitals: tuple[bool, ...]  # by letter
    kind: int
    sign: str  # what may stand for it besides its initial: the 4 of "for", the x of "extended"


class Shorts(NamedTuple):
    starts: NDArray[np.int64]  # by form, and the end
    letters: NDArray[np.int32]  # code points
    hints: NDArray[np.int8]


class Longs(NamedTuple):
    starts: NDArray[np.int64]  # by form, and the end: its first word
    word_starts: NDArray[np.int64]  # by word, and the end: its first letter
    signs: NDArray[np.int32]  # by word
    kinds: NDArray[np.int8]  # by word
    kinds_before: NDArray[np.int32]  # (words + 1, 4): how many words of each kind come before this one
    letters: NDArray[np.int32]
    capitals: NDArray[np.bool_]  # by letter: a capital inside a word, as in "DeBugger" and "NLP"


def words_of(form: str) -> list[Word]:
    """The words of a long form. Capitals mark nothing in a form that has no small letter."""
    words: list[Word] = []
    depth = 0
    for text in _WORD.findall(_POSSESSIVE.sub("", form.lower() if form.isupper() else form)):
        if text in "()[]":
            depth = max(0, depth + (1 if text in "([" else -1))
        else:
            words += _words(text, depth > 0)
    return words


def letters_of(form: str) -> str:
    """The letters and digits of a short form, without case or accents."""
    return "".join(letter for letter, _ in _hinted(form))[:MAX_LETTERS]


def spell_shorts(forms: Sequence[str]) -> Shorts:
    spelled = [list(_hinted(form))[:MAX_LETTERS] for form in forms]
    letters = _codes("".join(letter for form in spelled for letter, _ in form))
    hints = np.array([hint for form in spelled for _, hint in form], np.int8)
    return Shorts(starts_of(map(len, spelled)), letters, hints)


def spell_longs(forms: Sequence[Sequence[Word]]) -> Longs:
    words = [word for form in forms for word in form]
    kinds = np.array([word.kind for word in words], np.int8)
    before = np.zeros((len(words) + 1, 4), np.int32)
    np.cumsum(kinds[:, None] == np.arange(4), axis=0, out=before[1:])
    word_starts = starts_of(len(word.letters) for word in words)
    capitals = np.array([capital for word in words for capital in word.capitals], np.bool_)
    capitals[word_starts[:-1]] = False
    signs, letters = _codes("".join(word.sign for word in words)), "".join(word.letters for word in words)
    return Longs(starts_of(map(len, forms)), word_starts, signs, kinds, before, _codes(letters), capitals)


def _hinted(form: str) -> Iterator[tuple[str, int]]:
    words = [word for text in _WORD.findall(form) if text not in "()[]" for word in _words(text, False)]
    cased = any(any(word.capitals) for word in words)
    for word in words:
        small = [letter.isalpha() and not up for letter, up in zip(word.letters, word.capitals, strict=True)]
        for at, letter in enumerate(word.letters.replace("+", "&")):
            if at == 0 and len(words) > 1:
                yield letter, HEAD
            elif small[at]:
                yield letter, SMALL if cased and at else UNCASED
            else:
                yield letter, HEAD if any(small[max(at - 1, 0) : at + 2]) else CAPITAL


@lru_cache(maxsize=1 << 16)
def _words(text: str, aside: bool) -> tuple[Word, ...]:
    """One word, or a word for each character of a script that has no spaces."""
    parts = tokens(text) or [text] * (text in "&+")
    capitals = [
        letter.isupper() for letter in text for _ in "".join(tokens(letter)) or letter * (text in "&+")
    ]
    words = []
    for letters, end in zip(parts, accumulate(map(len, parts)), strict=True):
        kind = ASIDE if aside or _ORDINAL.fullmatch(letters) else _KINDS.get(letters, CONTENT)
        sign = _SOUNDS.get(letters, "x" if letters.startswith(("ex", "trans")) else " ")
        words.append(Word(letters, tuple(capitals[end - len(letters) : end]), kind, sign))
    return tuple(words)


def _codes(text: str) -> NDArray[np.int32]:
    return np.frombuffer(text.encode("utf-32-le"), np.int32).copy()
