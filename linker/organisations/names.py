"""A list of names as arrays, so that the work on each name and each word is done once."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import starts_of
from linker.organisations import vocabulary
from linker.organisations.glossary import senses_of, words_of
from linker.organisations.parsing import Role, Word
from linker.organisations.spelling import consonants, romanised, skeleton, stem
from linker.organisations.usage import Usage, term

MAX_LETTERS = 48  # of a word; an edit distance is then one machine word wide
MAX_SENSES = 4
RAREST = 1 / 20_000  # the share given to a word that no name was seen to have
BODY, UNIT, PART, EVENT, PUBLICATION, NUMBER, PLACE = range(1, 8)
_TYPES = {
    word: code
    for code, words in enumerate(
        [vocabulary.BODIES, vocabulary.UNITS, vocabulary.PARTS, vocabulary.EVENTS, vocabulary.PUBLICATIONS], 1
    )
    for word in words
} | dict.fromkeys(vocabulary.PLACES, PLACE)

WORD = np.dtype(
    [
        ("start", "i8"),  # of its skeleton in `letters`; its plain spelling follows that
        ("size", "i4"),
        ("plain_size", "i4"),
        ("mask", "i8"),  # a bit for each letter of its skeleton
        ("skeleton", "i4"),
        ("consonants", "i4"),  # -1 if there are too few to go by
        ("term", "i4"),
        ("senses", "i4", MAX_SENSES),  # terms, then -1
        ("weight", "f4"),  # -log of the share of names that have it
        ("firmness", "f4"),  # -log of how often a name is given without it
        ("type", "i1"),
        ("latin", "?"),
    ],
    align=True,
)
USE = np.dtype([("word", "i4"), ("role", "i1"), ("capitals", "?"), ("dotted", "?"), ("loose", "?")])


class Arrays(NamedTuple):
    starts: NDArray[np.int64]  # by name, into `uses`
    uses: NDArray[Any]  # USE: by name, then by place in it
    words: NDArray[Any]  # WORD: each distinct word
    letters: NDArray[np.uint8]


class Names:
    def __init__(self, names: Sequence[str], usage: Usage) -> None:
        forms: dict[Word, int] = defaultdict(lambda: len(forms))
        listed = [[forms[word] for word in words_of(name)] for name in names]
        numbers: dict[str, int] = defaultdict(lambda: len(numbers))
        uses = np.array([(numbers[text], role, *marks) for text, role, *marks in forms], USE)
        uses = uses[np.fromiter((form for name in listed for form in name), np.int64)]
        self.names = names
        self.texts = list(numbers)  # by word
        self.plain = [romanised(text)[:MAX_LETTERS] or "?" for text in self.texts]
        self.skeletons = [skeleton(text)[:MAX_LETTERS] or "?" for text in self.texts]
        self.owners = np.repeat(np.arange(len(names)), list(map(len, listed)))  # by use
        letters = "".join(map(str.__add__, self.skeletons, self.plain)).encode()
        self.arrays = Arrays(
            starts_of(map(len, listed)),
            uses,
            self._describe(uses, usage),
            np.frombuffer(letters, np.uint8).copy(),
        )

    def joined(
        self, spellings: Sequence[str], between: str = "", roles: Sequence[Role] = (Role.MAIN,)
    ) -> list[str]:
        """Each name's words in these roles, as `spellings` has them."""
        kept = np.isin(self.arrays.uses["role"], roles)
        spelled = [spellings[word] for word in self.arrays.uses["word"][kept].tolist()]
        ends = np.cumsum(np.bincount(self.owners[kept], minlength=len(self.names))).tolist()
        return [between.join(spelled[start:end]) for start, end in zip([0, *ends], ends, strict=False)]

    def _describe(self, uses: NDArray[Any], usage: Usage) -> NDArray[Any]:
        keys: dict[str, int] = defaultdict(lambda: len(keys))
        rows, shares, start = [], [], 0
        for text, bones, plain in zip(self.texts, self.skeletons, self.plain, strict=True):
            senses, own, hard = senses_of(text), term(text), consonants(text)
            terms = [keys[meant] for meant in dict.fromkeys([own, *map(stem, senses)])][:MAX_SENSES]
            kind = NUMBER if own.isdigit() else _TYPES.get(senses[0] if senses else text, 0)
            shares.append(
                max(usage.shares.get(own, 0), 0.02 if 0 < kind < NUMBER else 0.001 if senses else RAREST)
            )
            mask = sum(1 << letter % 48 for letter in set(bones.encode()))
            forms = keys[bones], keys[hard] if len(hard) > 2 else -1
            meanings = terms[0], terms + [-1] * (MAX_SENSES - len(terms))
            use = 0, -np.log(usage.omissions.get(own, 0.15)), kind, text.isascii()
            rows.append((start, len(bones), len(plain), mask, *forms, *meanings, *use))
            start += len(bones) + len(plain)
        words = np.array(rows, WORD)
        counts = np.bincount(words["term"][uses["word"]], minlength=len(keys))[words["term"]]
        # A few uses prove little: they may be the names of one organisation.
        words["weight"] = -np.log(
            np.maximum(shares, np.minimum((counts - 4) / (len(self.names) + 1000), 0.5))
        )
        return words
