import pytest

import indexer
from corpora.records import Authorship, Record
from corpora.warc import write_warc


@pytest.fixture
def papers():
    """Records from lines such as "Ann Lee; Bo Chu". After a name, "@" gives an ORCID and "/" an affiliation."""

    def authorship(text):
        text, _, place = text.partition("/")
        name, _, orcid = text.partition("@")
        return Authorship(name, (("orcid", orcid),) * bool(orcid), (place,) * bool(place))

    def make(*lines):
        return [
            Record(
                f"r{at}",
                tuple(map(authorship, line.split("; "))),
                {"title": f"Study number {at} of the tides"},
                2020,
            )
            for at, line in enumerate(lines)
        ]

    return make


@pytest.fixture
def crawl(tmp_path):
    def make(*pages):
        write_warc(
            tmp_path / "crawl.warc.gz",
            [(f"https://site{at}.example/", html) for at, html in enumerate(pages)],
        )
        indexer.build_snapshot(tmp_path / "crawl.warc.gz", tmp_path / "snapshot", jobs=1)
        return tmp_path / "snapshot"

    return make
