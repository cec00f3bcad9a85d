"""The thesis's two baselines (§3.3.2.1), which read each pair as the text "long form (short form)".

Each finds the stretch of the long form that the short form stands for. The score is that stretch's share of
the long form's characters, not counting spaces. A pair that a baseline rejects has no score.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from typing import ClassVar

import numpy as np

from indexer.engine import SearchEngine
from linker.adaptive.ranking import Ranking
from linker.short_forms.forms import Asked
from linker.short_forms.shortlist import EXHAUSTIVE, SHORTS_AT_ONCE, shortlist

_MAX_LETTERS = 10  # Schwartz and Hearst's limit for a short form
_MAX_RULE_WORDS = 20
_LINKING = "(?:(?:a|an|and|as|at|by|for|from|in|of|on|the|to|with) )"


@dataclass(frozen=True)
class _Rule:
    needs_web: ClassVar[bool] = False

    def finder(self, short: str) -> Callable[[str], str | None]:
        """A function from a long form to the stretch of it that the short form stands for."""
        raise NotImplementedError

    def rank(self, asked: Asked, web: SearchEngine | None) -> Ranking:
        forms, parts = asked.forms, []
        for batch in asked.batches(SHORTS_AT_ONCE, "Applying rules"):
            shorts, longs = shortlist(forms, batch, EXHAUSTIVE)
            finders = {short: self.finder(forms.shorts[short]) for short in batch.tolist()}
            pairs = zip(shorts.tolist(), map(forms.longs.__getitem__, longs.tolist()), strict=True)
            scores = [
                _size(found) / _size(long) if (found := finders[short](long)) else np.nan
                for short, long in pairs
            ]
            parts.append(forms.best(Ranking.of(shorts, longs, np.array(scores))))
        return Ranking.joined(parts)


@dataclass(frozen=True)
class SchwartzHearst(_Rule):
    """Schwartz and Hearst's greedy alignment from the right; the first letter must begin a word."""

    def finder(self, short: str) -> Callable[[str], str | None]:
        letters = _letters(short)
        most_words = min(len(letters) + 5, 2 * len(letters))

        def find(long: str) -> str | None:
            text = long.lower()
            at = len(text)
            for letter in letters[:0:-1]:
                at = text.rfind(letter, 0, max(at, 0))
            while (at := text.rfind(letters[0], 0, max(at, 0))) > 0 and text[at - 1].isalnum():
                pass
            if at < 0:
                return None
            start = text.rfind(" ", 0, at) + 1
            words = long[start:].replace("-", " ").split()
            return long[start:] if len(words) <= most_words and short not in words else None

        return find if letters else _nothing


@dataclass(frozen=True)
class Alice(_Rule):
    """Hand-made rules in the style of ALICE, tried from the strictest to the loosest."""

    def finder(self, short: str) -> Callable[[str], str | None]:
        letters = _letters(short)
        rules = [re.compile(f"(?<![^ ])(?:{rule})") for rule in _rules(letters)] if letters else []

        def find(long: str) -> str | None:
            text, places = _plain(long)
            for rule in rules:
                if found := rule.search(text):
                    return long[places[text.count(" ", 0, found.start())] :]
            return None

        return find


def _rules(letters: str) -> Iterator[str]:
    """Patterns for a stretch, in words that each end with one space. A stretch runs on to the bracket."""
    rest = r"[^ ]*+ "
    yield rest.join(letters) + f"{rest}$"  # the initials of the last words
    yield f"{rest}{_LINKING}{{0,2}}".join(letters) + f"{rest}$"  # the same, passing over "of the"
    yield f"(?:{rest}{_LINKING}{{0,2}})?".join(letters) + f"{rest}$"  # the beginnings of the last words
    # Initials with up to two words passed over between them, and any words after.
    yield (
        "".join(f"{letter}{rest}(?>(?:{rest}){{0,2}}?(?={after}))" for letter, after in pairwise(letters))
        + letters[-1]
    )
    yield letters[0] + "".join(
        f"[^{letter}]*+{letter}" for letter in letters[1:]
    )  # an initial, then any letters


@lru_cache(maxsize=1 << 12)
def _plain(long: str) -> tuple[str, list[int]]:
    """The last words in lower case, and where each begins in the long form."""
    words = list(re.finditer(r"[^\W_]+", long))[-_MAX_RULE_WORDS:]
    return "".join(f"{word[0].lower()} " for word in words), [word.start() for word in words]


def _letters(short: str) -> str:
    """Empty for what the algorithms do not take to be a short form."""
    letters = "".join(filter(str.isalnum, short.lower()))
    return letters if 2 <= len(letters) <= _MAX_LETTERS and not letters.isdigit() else ""


def _nothing(long: str) -> None:
    return None


def _size(text: str) -> int:
    return len(text) - text.count(" ")
