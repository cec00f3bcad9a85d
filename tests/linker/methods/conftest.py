from html import escape

import numpy as np
import pytest

import indexer
from corpora.records import Authorship, Record
from corpora.warc import write_warc
from linker.methods.base import Pairs
from linker.profiles import Profiles
from linker.registry import build


@pytest.fixture(scope="session")
def crawl(tmp_path_factory):
    """A snapshot of {url: text}, with a block for each line."""

    def make(pages, ranking="bm25"):
        folder = tmp_path_factory.mktemp("crawl")
        visits = [
            (f"https://{url}", "<p>" + escape(text).replace("\n", "<p>")) for url, text in pages.items()
        ]
        indexer.build_snapshot(write_warc(folder / "pages.warc", visits), folder / "snapshot", jobs=1)
        return indexer.open_snapshot(folder / "snapshot", ranking)

    return make


@pytest.fixture(scope="session")
def profiles_of():
    """Profiles of rows ("name; name", title, venue, year), of which only the names are needed."""

    def make(rows, extra=()):
        records = [
            Record(
                str(number),
                tuple(map(Authorship, names.split("; "))),
                dict(zip(("title", "venue"), rest, strict=False)),
                rest[2] if len(rest) > 2 else None,
            )
            for number, (names, *rest) in enumerate(rows)
        ]
        return Profiles(records, extra)

    return make


@pytest.fixture(scope="session")
def scores():
    """A spec's scores for one canonical name and its candidates."""

    def score(spec, profiles, web, canonical, *candidates):
        numbers = np.array([profiles.numbers[name] for name in candidates], np.int64)
        pairs = Pairs(profiles, np.full(len(numbers), profiles.numbers[canonical]), numbers)
        return build(spec).score(pairs, web).tolist()

    return score
