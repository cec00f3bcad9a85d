"""Every way of asking a snapshot agrees with a plain scan of the pages, and with stock Whoosh."""

import math
import random
from collections import Counter
from functools import cached_property

import numpy as np
import pytest
from whoosh import index, qparser, scoring

import indexer
from corpora.warc import Visit, write_warc
from indexer import plan
from indexer.analysis import tokens
from indexer.store import segment

WORDS = ["a", "li", "wei", "Zoë", "data", "web", "name", "link", "王", "伟", "rare", "x1", "Straße", "J"]
HOSTS = ["a.org", "www.a.org", "b.a.org", "c.net", "ba.org"]


def random_visits(seed):
    """Three rounds of visits to the same URLs. Some fail, and two pages pass 65,535 tokens."""
    rng = random.Random(seed)
    weights = [1 / rank**1.5 for rank in range(1, len(WORDS) + 1)]
    rounds = []
    for day in 1, 2, 3:
        visits = []
        for page in rng.sample(range(150), 90):
            words = rng.choices(WORDS, weights, k=rng.choice([1, 3, 3, 20, 60]))
            url, status = f"https://{HOSTS[page % 5]}/{page}", rng.choice([200] * 8 + [404, 503])
            visits.append(Visit(url, f"<p>{' '.join(words)}", f"2024-01-0{day}T00:00:00Z", status))
        for page, filler in enumerate([65_534, 70_000]):
            text = "web " * filler + " ".join(rng.choices(WORDS, k=30))
            visits.append(Visit(f"https://c.net/long{page}", f"<p>{text}", f"2024-01-0{day}T00:00:00Z"))
        rounds.append(visits)
    return rounds


class Scan:
    """The plain version of a snapshot. A result maps page numbers to scores."""

    def __init__(self, visits, ranking="bm25"):
        latest = {visit.url: visit for visit in visits if visit.status != 503}
        self.urls = sorted(url for url, visit in latest.items() if visit.status == 200)
        self.pages = [tokens(latest[url].html[3:]) for url in self.urls]
        self.counts = [Counter(page) for page in self.pages]
        self.texts = [f" {' '.join(page)} " for page in self.pages]
        self.ranking = ranking

    @cached_property
    def average(self):
        return sum(map(len, self.pages)) / len(self.pages)

    def score(self, word, page):
        idf = math.log(len(self.pages) / (sum(word in counts for counts in self.counts) + 1)) + 1
        count = self.counts[page][word]
        if self.ranking == "tfidf":
            return idf * count
        return idf * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(self.pages[page]) / self.average))

    def phrase(self, text):
        words = tokens(text)
        holders = [page for page, text in enumerate(self.texts) if f" {' '.join(words)} " in text]
        return {page: sum(self.score(word, page) for word in words) for page in holders}

    def site(self, site):
        pages = [page for page, url in enumerate(self.urls) if f".{url.split('/')[2]}".endswith(f".{site}")]
        idf = math.log(len(self.pages) / (len(pages) + 1)) + 1
        return dict.fromkeys(pages, 1 if self.ranking == "bm25" else idf)

    def join(self, left, operator, right):
        if operator == "not":
            return {page: score + 1 for page, score in left.items() if page not in right}
        pages = left.keys() & right.keys() if operator == "and" else left.keys() | right.keys()
        return {page: left.get(page, 0) + right.get(page, 0) for page in pages}

    def random_query(self, rng):
        """A query and its result. No part repeats, since a repeated part counts once."""
        parts = {f'"{text}"': self.phrase(text) for text in random_phrases(rng, 3)}
        if rng.random() < 0.3:
            site = rng.choice([*HOSTS, "org", "nowhere.net"])
            parts[f"site:{site}"] = self.site(site)
        (query, result), *rest = rng.sample(sorted(parts.items()), rng.randint(1, len(parts)))
        for text, found in rest:
            operator = rng.choice(["and", "or", "not"])
            query = f"({query}) {'AND NOT' if operator == 'not' else operator.upper()} {text}"
            result = self.join(result, operator, found)
        return query, result


def random_phrases(rng, count):
    return [" ".join(rng.choices([*WORDS, "absent"], k=rng.choice([1, 1, 2, 2, 3]))) for _ in range(count)]


def assert_best(pages, scores, expected, k):
    """Scores that differ only by rounding may come in either order; equal ones go by URL."""
    assert scores == pytest.approx(sorted(expected.values(), reverse=True)[:k])
    assert scores == pytest.approx([expected[page] for page in pages])
    ranked = [(-score, page) for score, page in zip(scores, pages, strict=True)]
    assert ranked == sorted(set(ranked))


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The same crawl indexed at once, by two workers, and backwards a file at a time in small segments."""
    folder, rounds = tmp_path_factory.mktemp("answers"), random_visits(1)
    files = [write_warc(folder / f"{day}.warc.gz", visits) for day, visits in enumerate(rounds)]
    indexer.build_snapshot(files, folder / "at once", jobs=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(plan, "_WORTH_A_WORKER", 0)
        indexer.build_snapshot(files, folder / "by workers", jobs=2)
        patch.setattr(segment, "_MAX_CAPTURES", 17)
        for file in reversed(files):
            indexer.build_snapshot(file, folder / "backwards", jobs=1)
    return folder, [visit for visits in rounds for visit in visits]


@pytest.fixture(params=["at once", "by workers", "backwards"])
def path(request, built):
    return built[0] / request.param


@pytest.mark.parametrize("ranking", ["bm25", "tfidf"])
def test_queries_equal_a_plain_scan(path, built, ranking):
    snapshot, scan, rng = indexer.open_snapshot(path, ranking), Scan(built[1], ranking), random.Random(2)
    assert [snapshot.url(page) for page in range(snapshot.page_count)] == scan.urls
    for _ in range(60):
        query, expected = scan.random_query(rng)
        k = rng.choice([1, 10, 1000])
        hits = snapshot.top(query, k)
        assert snapshot.count(query) == len(expected), query
        assert_best([hit.page for hit in hits], [hit.score for hit in hits], expected, k)
        assert snapshot.hosts(query, k) == list(dict.fromkeys(hit.url.split("/")[2] for hit in hits))


@pytest.mark.parametrize("ranking", ["bm25", "tfidf"])
def test_queries_equal_stock_whoosh(built, ranking):
    path, scan, rng = built[0] / "backwards", Scan(built[1]), random.Random(3)
    snapshot, stock = indexer.open_snapshot(path, ranking), index.open_dir(str(path))
    parser = qparser.QueryParser("text", stock.schema)
    with stock.searcher(weighting=scoring.BM25F() if ranking == "bm25" else scoring.TF_IDF()) as searcher:
        for query in [scan.random_query(rng)[0] for _ in range(40)] + [
            "wei da*",
            "nane~",
            '"li name"~3',
            '"li a li"~2',
        ]:
            parser.add_plugin(qparser.FuzzyTermPlugin())
            expected = dict(searcher.search(parser.parse(query), limit=None).items())
            assert {hit.page: hit.score for hit in snapshot.top(query, 1000)} == pytest.approx(expected), (
                query
            )


@pytest.mark.parametrize("operator", ["and", "or", "not"])
@pytest.mark.parametrize("k", [0, 4, 300])
def test_batches_equal_a_plain_scan(path, built, operator, k):
    snapshot, scan, rng = indexer.open_snapshot(path), Scan(built[1]), random.Random(4)
    names, words = [*random_phrases(rng, 8), "web"], [*random_phrases(rng, 6), "a", ""]
    grid = snapshot.search_grid(names, words, k, operator)
    found = {text: scan.phrase(text) for text in names + words}
    for row, column in np.ndindex(len(names), len(words)):
        name, word = found[names[row]], found[words[column]]
        expected = scan.join(name, operator, word) if words[column] else name
        pages = grid.pages[row, column]
        assert grid.counts[row, column] == len(expected)
        assert_best(pages[pages >= 0].tolist(), grid.scores[row, column][pages >= 0].tolist(), expected, k)
    rows, columns = np.random.default_rng(0).integers(0, 8, (2, 30))
    many = snapshot.search_many([names[i] for i in rows], [words[i] for i in columns], operator, k)
    for ours, theirs in zip(many, grid, strict=True):
        np.testing.assert_array_equal(ours, theirs[rows, columns])


def test_build_history_changes_no_bit_of_an_answer(path, built):
    ours, fresh = indexer.open_snapshot(path), indexer.open_snapshot(built[0] / "at once")
    for left, right in zip(ours.search_grid(WORDS, WORDS), fresh.search_grid(WORDS, WORDS), strict=True):
        np.testing.assert_array_equal(left, right)
    for key in "pages", "hosts", "tokens", "skipped":
        assert indexer.snapshot_info(path)[key] == indexer.snapshot_info(built[0] / "at once")[key]


def test_word_statistics_cover_live_pages_only(path, built):
    snapshot, scan = indexer.open_snapshot(path), Scan(built[1])
    words = [*tokens(" ".join(WORDS)), "absent"]
    assert snapshot.page_frequencies(words).tolist() == [sum(w in c for c in scan.counts) for w in words]
    assert snapshot.occurrences(words).tolist() == [sum(c[w] for c in scan.counts) for w in words]
    assert snapshot.token_count == sum(map(len, scan.pages))


@pytest.mark.parametrize("name", ["li wei", "王伟", "data name link", "rare"])
def test_mentions_equal_a_plain_scan(path, built, name):
    snapshot, scan, words = indexer.open_snapshot(path), Scan(built[1]), tokens(name)
    expected = [
        number
        for number, page in enumerate(scan.pages)
        for at, word in enumerate(page)
        if word == words[0] and page[at : at + len(words)] == words
    ]
    mentions = snapshot.mentions([name])
    assert mentions.pages.tolist() == expected
    assert all(tokens(window.mention) == words for window in snapshot.windows(mentions))
