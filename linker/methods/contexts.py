"""The words that stand around each name, on pages and in its records. Computed once for all the names."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from indexer.engine import Mentions, SearchEngine
from indexer.store.arrays import ranges, starts_of
from indexer.workers import Workers
from linker.methods.items import all_fields
from linker.methods.reading import Reader
from linker.methods.sharing import once_for
from linker.profiles import Profiles, count_columns, count_tokens
from linker.vectors import Rows, weighted

WIDTH = 120  # characters on each side of a mention
MAX_WINDOWS = 30  # for one name, spread evenly over its mentions; 200 ranked no better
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


def name_contexts(profiles: Profiles, web: SearchEngine, width: int = WIDTH) -> Contexts:
    def compute() -> Contexts:
        reader = Reader.shared(profiles, web)
        windows = _window_counts(name_mentions(profiles, web), web, width, reader)
        records = reader.summed([reader.adopt(profiles.tokens(field)) for field in all_fields(profiles)])
        own = reader.adopt(count_tokens(profiles.names)).sign()
        masked = (without(reader.widened(counts), own) for counts in (windows, records))
        return Contexts(*(weighted(counts, reader.idf) for counts in masked), words=reader.words)

    return once_for(profiles, web, ("contexts", width), compute)


def without(counts: sparse.csr_array, mask: sparse.csr_array) -> sparse.csr_array:
    """The entries that are not in `mask`, a matrix of ones."""
    return (counts - counts.multiply(mask)).tocsr()


def _window_counts(mentions: NameMentions, web: SearchEngine, width: int, reader: Reader) -> sparse.csr_array:
    """By name and word, in how many distinct windows it stands. A site's footer is thus counted once."""
    size = len(mentions.counts)
    chosen = mentions.of(np.arange(size), MAX_WINDOWS)
    seen: set[int] = set()
    parts: list[sparse.csr_array] = []
    for batch in np.array_split(np.argsort(chosen.pages), 1 + len(chosen.pages) // _WINDOWS_AT_ONCE):
        owners, texts = [], []
        windows = web.windows(chosen.take(batch), width)
        for name, (before, _, after) in zip(chosen.names[batch].tolist(), windows, strict=True):
            if (key := hash((name, before, after))) not in seen:
                seen.add(key)
                owners.append(name)
                texts.append(f"{before}\n{after}")
        holders = count_columns(np.arange(len(owners) + 1), np.array(owners), size).T.tocsr()
        parts = [reader.summed([*parts, holders @ reader.bags(texts).sign()])]
    return parts[0]
