"""Spellings that stay the same across languages and scripts."""

import re

from anyascii import anyascii

_SOUNDS = {
    "ph": "f", "th": "t", "kh": "h", "ch": "c", "sch": "s", "sh": "s", "qu": "c", "ck": "c", "x": "cs",
    "ae": "a", "oe": "o", "ue": "u", "ou": "o", "mb": "nb", "mp": "np",
    "k": "c", "q": "c", "y": "i", "j": "i", "z": "s", "w": "v",
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_TION = re.compile(r"(?<=...)(?:[tc]ions?|ciones|zion[ei]|cao|coes|tsi+[ay]+|cj[ai])$")
_DOUBLED = re.compile(r"([a-z])\1+")
_NOT_LETTERS = re.compile(r"[^a-z0-9]")
_SMALL_KANA = re.compile("([シチジヂしちじ])?([ャュョゃゅょ])|.([ァィェォ])|[ッっ]")
_CONSONANTS = str.maketrans("lvgd", "rbct", "aeiouh")
STEM_LETTERS = 8

KANA = "\u3041-\u30fa\u30fc-\u30ff"
UNSPACED = "\u0e00-\u0eff\u3005-\u3007\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff"  # Thai, Lao, Han, Hangul
is_unspaced = re.compile(f"[{UNSPACED}]").match
is_kana = re.compile(f"[{KANA}]").match


def romanised(word: str) -> str:
    """In lower-case ASCII letters and digits. Han characters get their Mandarin readings."""
    return word if word.isascii() else _NOT_LETTERS.sub("", anyascii(word).lower())


def skeleton(word: str) -> str:
    """One spelling for cognates and rival transliterations: "physics" and "fisica" both begin "fisic"."""
    sounds = _SOUND.sub(lambda found: _SOUNDS[found[0]], _TION.sub("tion", romanised(word)))
    return _DOUBLED.sub(r"\1", sounds)


def stem(word: str) -> str:
    """A skeleton without its ending, so that a glossary entry serves a word's inflections."""
    bones = skeleton(word)
    return (bones[:4] + bones[4:].removesuffix("s").rstrip("aeiou"))[:STEM_LETTERS]


def consonants(word: str) -> str:
    """What is left of a word in kana, which adds vowels to loanwords, or in Arabic, which omits them."""
    return _DOUBLED.sub(r"\1", skeleton(word).translate(_CONSONANTS))


def hepburn(kana: str) -> str:
    """anyascii reads each kana alone, so the small ones are joined to their syllables first."""

    def join(found: re.Match[str]) -> str:
        if found[3]:
            return anyascii(found[0][0])[:-1] + anyascii(found[3])
        return anyascii(found[1])[:-1] + anyascii(found[2])[1:] if found[1] else anyascii(found[2] or "")

    return _NOT_LETTERS.sub("", anyascii(_SMALL_KANA.sub(join, kana)).lower()).replace("iy", "y")
