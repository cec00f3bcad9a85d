"""The one tokenizer, for pages, queries, names and record fields.

Each character is replaced by `fold_character`, and the result is split at spaces. The rule needs no
context, so `tokens` can apply it with `str.translate` and `indexer.scanner` with a lookup table.
"""

import unicodedata

from anyascii import anyascii

ANALYZER_VERSION = 1  # stored in snapshots; raise it with any change to what a token is

# Accents, Hebrew and Arabic vowel points, and variation selectors. Other marks, such as Devanagari
# vowels, spell the word and stay.
_OPTIONAL_MARKS = (
    (0x0300, 0x036F),
    (0x0483, 0x0489),
    (0x0591, 0x06ED),
    (0x1AB0, 0x1AFF),
    (0x1DC0, 0x1DFF),
    (0x20D0, 0x20FF),
    (0xFE00, 0xFE2F),
    (0xE0100, 0xE01EF),
)
# Scripts written without spaces: each character is a token, so that a name in them is a phrase.
_UNSPACED = (
    (0x0E00, 0x0EFF),  # Thai, Lao
    (0x1000, 0x109F),  # Myanmar
    (0x1780, 0x17FF),  # Khmer
    (0x3005, 0x30FF),  # Kana
    (0x31F0, 0x31FF),
    (0x3400, 0x9FFF),  # Han
    (0xF900, 0xFAFF),
    (0x20000, 0x3FFFF),
)
_LATIN = ((0x0080, 0x02AF), (0x1E00, 0x1EFF))
_MODIFIER_PUNCTUATION = ((0x02B9, 0x02FF),)  # Unicode calls ʼ and ʻ letters; people use them as apostrophes
_ZERO_WIDTH_SPACE = "\u200b"


def _within(character: str, ranges: tuple[tuple[int, int], ...]) -> bool:
    return any(low <= ord(character) <= high for low, high in ranges)


def fold_character(character: str) -> str:
    """What a character adds to the folded text: lower-case letters, nothing, or a space between tokens."""
    category = unicodedata.category(character)
    if category == "Cf" and character != _ZERO_WIDTH_SPACE:
        return ""  # soft hyphens, joiners and direction marks stand inside words
    if category[0] not in "LMN":
        return " "
    plain = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", character).casefold())
    folded = "".join(_fold_part(part) for part in plain)
    return (
        f" {folded} " if category == "No" else folded
    )  # the footnote mark of "Ann Lee¹" is no part of the name


def _fold_part(part: str) -> str:
    kind = unicodedata.category(part)[0]
    if kind not in "LMN" or _within(part, _MODIFIER_PUNCTUATION):
        return " "
    if kind == "M" and _within(part, _OPTIONAL_MARKS):
        return ""
    if _within(part, _UNSPACED):
        return f" {part} "
    if _within(part, _LATIN):  # ø, ł, đ, æ and ı have no decomposition
        return "".join(filter(str.isalnum, anyascii(part).lower())) or part
    return part


class _Folds(dict[int, str]):
    def __missing__(self, code: int) -> str:
        self[code] = folded = fold_character(chr(code))
        return folded


_FOLDS = _Folds()


def tokens(text: str) -> list[str]:
    """The words of a text, without case or accents. Initials and stop words are kept."""
    return text.translate(_FOLDS).split()
