import pytest

import indexer
from corpora.warc import Visit, write_warc


@pytest.fixture
def archive(tmp_path):
    """Write an archive under `crawl/` from {path on a.org: text, or status}."""

    def write(name, pages, day=1):
        (tmp_path / "crawl").mkdir(exist_ok=True)
        date = f"2024-01-{day:02}T00:00:00Z"
        visits = [
            Visit(
                f"https://a.org/{path}",
                *((f"<p>{text}", date) if isinstance(text, str) else ("", date, text)),
            )
            for path, text in pages.items()
        ]
        return write_warc(tmp_path / "crawl" / name, visits)

    return write


@pytest.fixture(scope="session")
def answers():
    """All that a snapshot says about its pages and their words, to compare two snapshots by."""

    def read(path):
        snapshot = indexer.open_snapshot(path)
        pages = range(snapshot.page_count)
        words = sorted({word for page in pages for word in snapshot.text(page).lower().split()})[:300]
        found = snapshot.search_grid(words, [""], k=5)
        info = indexer.snapshot_info(path)
        return {
            "pages": {snapshot.url(page): snapshot.text(page) for page in pages},
            "details": [
                (snapshot.title(page), snapshot.date(page), snapshot.linked_hosts(page)) for page in pages
            ],
            "hosts": [snapshot.host_names[host] for host in snapshot.page_hosts],
            "found": [array.tobytes() for array in found],
            "occurrences": snapshot.occurrences(words).tolist(),
            **{key: info[key] for key in ("skipped", "tokens", "cut")},
        }

    return read
