"""What words mean in English, and where compounds and runs without spaces divide."""

from functools import lru_cache

from linker.organisations.parsing import MAX_WORDS, Role, Word, parse
from linker.organisations.spelling import is_unspaced, skeleton, stem
from linker.organisations.vocabulary import LINKS, SENSES

MAX_PIECE = 4  # characters in an entry for a script without spaces
MIN_COMPOUND = 8  # letters in a word that may be several

_SKELETONS = {skeleton(word): word for word in reversed(SENSES) if len(word) > 3 and not is_unspaced(word)}
_INFLECTED = {stem(word): word for bones, word in reversed(_SKELETONS.items()) if len(bones) > 6}
_SUFFIXES = ("ken", "kenritsu", "shi", "shiritsu")  # of places, in kana


def senses_of(word: str) -> tuple[str, ...]:
    """The English words that it can mean, in any inflection or transliteration."""
    if word in SENSES or is_unspaced(word) or len(word) < 5:
        return SENSES.get(word, ())
    return SENSES.get(_SKELETONS.get(skeleton(word)) or _INFLECTED.get(stem(word), ""), ())


def words_of(name: str) -> list[Word]:
    """The parsed name, with compounds and runs cut into the pieces that the glossary knows."""
    return [piece for word in parse(name) for piece in _pieces(word)][:MAX_WORDS]


@lru_cache(1 << 17)
def _pieces(word: Word) -> tuple[Word, ...]:
    if is_unspaced(word.text):
        pieces = _cut_run(word.text)
    elif word.role <= Role.ASIDE and (word.loose or len(word.text) >= MIN_COMPOUND):
        pieces = _cut_compound(word.text, word.loose)
    else:
        return (word,)
    linked = len(pieces) > 1
    return tuple(
        word._replace(text=text, role=Role.LINK if linked and text in LINKS else word.role) for text in pieces
    )


def _cut_run(run: str) -> list[str]:
    """The cut that puts most characters in the longest entries. Unknown characters stay together."""
    best = [(0.0, 0, False)]  # by end: the score, the last piece's start, and whether it is known
    for end in range(1, len(run) + 1):
        starts = range(max(end - (14 if run < "\u1000" else MAX_PIECE), 0), end)  # Thai words are long
        known = [
            (best[at][0] + end - at - 0.5, at, True)
            for at in starts
            if run[at:end] in SENSES or run[at:end] in LINKS
        ]
        best.append(max([(best[-1][0], end - 1, False), *known]))
    pieces: list[str] = []
    end, open_ended = len(run), False
    while end:
        _, start, is_known = best[end]
        pieces.append(run[start:end] + (pieces.pop() if open_ended and not is_known else ""))
        end, open_ended = start, not is_known
    return pieces[::-1]


def _cut_compound(word: str, kana: bool) -> list[str]:
    """A compound that ends or begins with a known word: "Universitätsbibliothek", "ホケンケンキュウジョ"."""
    bones = skeleton(word)
    if word in SENSES or bones in _SKELETONS or len(bones) > 60:
        return [word]
    known, rest = (4, 2) if kana else (6, 4)
    for at in range(rest, len(bones) - known + 1):
        if (found := _SKELETONS.get(bones[at:])) and found != "mental":
            return [*_cut_compound(_without(word, bones[:at], len(found)), kana), found]
    for suffix in _SUFFIXES if kana else ():
        if word.endswith(suffix) and len(word) > len(suffix) + 3:
            return [*_cut_compound(word.removesuffix(suffix), kana), suffix]
    for at in range(len(bones) - rest - 1, known - 1, -1):
        if found := _SKELETONS.get(bones[:at]):
            return [found, *_cut_compound(bones[at:], kana)]
    return [word]


def _without(word: str, bones: str, ending: int) -> str:
    """The start of `word` that has this skeleton, as it is spelled, if there is one."""
    starts = (word[:end] for end in range(len(word) - ending - 2, len(word) - ending + 3))
    return next((start for start in starts if skeleton(start) == bones), bones)
