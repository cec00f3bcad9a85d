"""The words of many names, as arrays."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from indexer.store.arrays import starts_of
from linker.blocking import Ints, numbered
from linker.names.parse import PARTICLES, Name
from linker.names.words import skeletons


class WordTable:
    """An entry for each word of each name, and then for each run of its words that is one word elsewhere."""

    def __init__(self, names: Sequence[Name]) -> None:
        written = [word for name in names for word in name.words]
        starts = starts_of(len(name.words) for name in names)
        runs = _runs(names, set(written))
        texts = [*written, *(text for _, text in runs)]
        self.vocabulary = list(dict.fromkeys(texts))
        self.words = numbered(texts)  # by entry, as are the next three
        self.names = np.append(
            np.repeat(np.arange(len(names)), np.diff(starts)), np.array([name for name, _ in runs], np.int64)
        )
        self.written = np.arange(len(texts)) < len(written)
        self.skeletons = numbered(skeletons(self.vocabulary))  # by word
        self.lengths = self.by_word(len)
        worded = np.flatnonzero(np.diff(starts))
        self.openers = starts[worded]  # each name's first entry
        at_an_end = np.zeros(len(texts), np.bool_)
        at_an_end[self.openers] = at_an_end[starts[worded + 1] - 1] = True
        self.full = (self.lengths > 1)[self.words] & (
            at_an_end | ~self.by_word(PARTICLES.__contains__)[self.words].astype(np.bool_)
        )

    def by_word(self, function: Callable[[str], Any]) -> NDArray[Any]:
        return (
            np.array([function(word) for word in self.vocabulary])
            if self.vocabulary
            else np.zeros(0, np.int64)
        )

    def ends(self) -> tuple[Ints, Ints, Ints]:
        """The names that have a full word, with the first and the last of those."""
        entries = np.flatnonzero(self.full & self.written)
        names, firsts, counts = np.unique(self.names[entries], return_index=True, return_counts=True)
        return names, self.words[entries[firsts]], self.words[entries[firsts + counts - 1]]


def _runs(names: Sequence[Name], known: set[str]) -> list[tuple[int, str]]:
    """ "Xiao Jun" is also "xiaojun", if anyone writes that or a hyphen joins the two."""
    return [
        (number, joined)
        for number, (words, hyphens, _, _) in enumerate(names)
        if len(words) > 2
        for start in range(len(words) - 1)
        for end in range(start + 2, min(start + 4, len(words) + 1))
        if (joined := "".join(words[start:end])) in known
        or (end == start + 2 and hyphens >> start + 1 & 1 and len(joined) > 3)
    ]
