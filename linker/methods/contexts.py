"""The words that stand around each name, on pages and in its records. Computed once for all the names."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import Mentions, SearchEngine
from indexer.store.arrays import ranges, starts_of
from indexer.workers import Workers
from linker.methods.items import all_fields, without
from linker.methods.reading import Reader
from linker.methods.sharing import once_for
from linker.profiles import Profiles, count_tokens, one_hot
from linker.vectors import Rows

WIDTH = 120  # characters on each side of a mention
MAX_WINDOWS = 30  # for one name, spread evenly over its mentions; 200 ranked no better
_VENUE = 0.3  # what a word of a venue counts for: they are few, and repeat
_ALL_WINDOWS = 1_000_000
_WINDOWS_AT_ONCE = 100_000


@dataclass(frozen=True, eq=False)
class NameMentions:
    """Every mention of the names of a `Profiles`. Where names nest, the longest has the mention."""

    all: Mentions  # ordered by name, page and place; `all.names` are the profiles' numbers
    starts: Rows  # name i has the entries from `starts[i]` to `starts[i + 1]`

    @property
    def counts(self) -> Rows:
        return np.diff(self.starts)

    def of(self, names: Rows, most: int | None = None) -> Mentions:
        """These names' mentions: at most `most` of each, spread evenly."""
        counts = self.counts[names]
        kept = counts if most is None else np.minimum(counts, most)
        steps = ranges(np.zeros_like(kept), kept) * np.repeat(counts, kept) // np.repeat(kept, kept)
        return self.all.take(np.repeat(self.starts[names], kept) + steps)

    def sample(self, names: Rows) -> Mentions:
        """The mentions whose windows are read. Each name gets fewer where all together would be too many."""
        counts = self.counts
        affordable = (
            most for most in range(MAX_WINDOWS, 1, -1) if np.minimum(counts, most).sum() <= _ALL_WINDOWS
        )
        return self.of(names, next(affordable, 1))

    def shared(self, ones: Rows, others: Rows) -> NDArray[np.bool_]:
        """Whether two names have the very same mentions, as "André" and "Andre" do."""
        places = np.append(self.all.pages << 32 | self.all.starts, -1)
        firsts = np.where(self.counts > 0, places[self.starts[:-1]], -1)
        return (firsts[ones] == firsts[others]) & (firsts[ones] >= 0)


@dataclass(frozen=True, eq=False)
class Contexts:
    """Two tf*idf vectors for each name, over one vocabulary. Neither has any of the name's own words."""

    windows: sparse.csr_array  # from the text around its mentions
    records: sparse.csr_array  # from its records' fields, coauthors and affiliations
    words: list[str]  # by column


def name_mentions(profiles: Profiles, web: SearchEngine, workers: Workers | None = None) -> NameMentions:
    def find() -> NameMentions:
        found = web.mentions(profiles.names, workers=workers)
        return NameMentions(found, starts_of(np.bincount(found.names, minlength=len(profiles))))

    return once_for(profiles, web, "mentions", find)


def name_contexts(
    profiles: Profiles, web: SearchEngine, width: int = WIDTH, names: Rows | None = None
) -> Contexts:
    """With `names`, only their rows are sure to be filled. No name's are computed twice."""
    builder = once_for(profiles, web, ("contexts", width), lambda: _Builder(profiles, web, width))
    return builder.covering(np.arange(len(profiles)) if names is None else names)


class _Builder:
    def __init__(self, profiles: Profiles, web: SearchEngine, width: int) -> None:
        self._profiles, self._web, self._width = profiles, web, width
        self._reader = Reader.shared(profiles, web)
        self._done = np.zeros(len(profiles), np.bool_)
        empty = sparse.csr_array((len(profiles), 0), dtype=np.float32)
        self._contexts = Contexts(empty, empty, self._reader.words)

    def covering(self, names: Rows) -> Contexts:
        new = np.zeros_like(self._done)
        new[names] = ~self._done[names]
        if new.any():
            reader, old = self._reader, self._contexts
            own = reader.adopt(count_tokens(self._profiles.names), new).sign()
            counts = self._window_counts(np.flatnonzero(new)), self._record_counts(new)
            masked = [without(reader.widened(one), reader.widened(own)) for one in counts]
            windows, records = (reader.tf_idf(one.log1p()).astype(np.float32) for one in masked)
            self._contexts = Contexts(
                reader.summed([old.windows, windows]), reader.summed([old.records, records]), reader.words
            )
            self._done |= new
        return self._contexts

    def _record_counts(self, names: NDArray[np.bool_]) -> sparse.csr_array:
        profiles, reader = self._profiles, self._reader
        return reader.summed(
            [
                reader.adopt(profiles.tokens(field), names) * (_VENUE if field == "venue" else 1)
                for field in all_fields(profiles)
            ]
        )

    def _window_counts(self, names: Rows) -> sparse.csr_array:
        """A window that a name has on many pages, as in a site's footer, counts once."""
        chosen = name_mentions(self._profiles, self._web).sample(names)
        seen: set[int] = set()
        parts: list[sparse.csr_array] = []
        for batch in np.array_split(np.argsort(chosen.pages), 1 + len(chosen.pages) // _WINDOWS_AT_ONCE):
            owners, texts = [], []
            windows = self._web.windows(chosen.take(batch), self._width)
            for name, (before, _, after) in zip(chosen.names[batch].tolist(), windows, strict=True):
                if (key := hash((name, before, after))) not in seen:
                    seen.add(key)
                    owners.append(name)
                    texts.append(f"{before}\n{after}")
            holders = one_hot(np.array(owners), len(self._done)).T.tocsr()
            parts = [self._reader.summed([*parts, holders @ self._reader.bags(texts)])]
        return parts[0]
