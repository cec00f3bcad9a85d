import csv
import math

import pytest

import indexer
import linker
from corpora.warc import write_warc
from indexer.errors import InputError

PAGES = {
    "a.example/1": "We study the Tidal Model Toolkit (TMT) and glaciers.",
    "b.example/1": "TMT: Tidal Model Toolkit",
    "c.example/1": "Thirty Metre Telescope mirrors",
    "d.example/1": "Kelpie, the Workshop on Marine Robot Ethics, meets in May.",
    "d.example/2": "Workshop on Marine Robot Ethics (Kelpie 2021)",
    "e.example/1": "In this manual FIFO stands for first in, first out. See also ZZQ (below).",
}
LONGS = [
    "Thirty Metre Telescope",
    "Tidal Model Toolkit",
    "Workshop on Marine Robot Ethics",
    "Open Kernel Forum",
]


def snapshot_of(pages, folder):
    visits = [(f"https://{url}", f"<p>{text}</p>") for url, text in pages.items()]
    indexer.build_snapshot(write_warc(folder / "crawl.warc", visits), folder / "snapshot", jobs=1)
    return folder / "snapshot"


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    return snapshot_of(PAGES, tmp_path_factory.mktemp("crawl"))


def scores(*arguments, **options):
    rows = linker.expand(*arguments, **options).table.to_pylist()
    return {row["long"]: row["score"] for row in rows}


def test_pages_choose_among_long_forms_that_fit_alike(index):
    alone = scores(["TMT"], LONGS)
    assert alone["Tidal Model Toolkit"] == alone["Thirty Metre Telescope"]
    best = linker.expand(["TMT"], LONGS, index=index).table.to_pylist()[0]
    assert (best["long"], best["decision"]) == ("Tidal Model Toolkit", "match") and best["score"] > 0.9
    assert best["url"] in ("https://a.example/1", "https://b.example/1")


def test_pages_raise_a_long_form_that_shares_no_letters(index):
    with_pages, without = (scores(["Kelpie"], LONGS, index=web) for web in (index, None))
    assert max(with_pages, key=with_pages.get) == LONGS[2] != max(without, key=without.get)


def test_a_short_form_with_no_good_long_form_is_marked():
    result = linker.expand(["OKF", "QZX"], LONGS, top=2)
    assert result.unresolved == ["QZX"]
    assert result.table["decision"].to_pylist() == ["match", "other", *["no good long form"] * 2]


def test_long_forms_are_found_in_the_crawl_without_a_list(index):
    rows = linker.expand(["TMT", "FIFO", "ZZQ"], index=index).table.to_pylist()
    assert [(row["short"], row["long"], row["decision"]) for row in rows] == [
        ("TMT", "Tidal Model Toolkit", "match"),
        ("FIFO", "first in, first out", "match"),
        ("ZZQ", None, "no good long form"),
    ]


def test_host_overlap_is_jaccard_and_no_page_is_no_evidence(tmp_path):
    pages = {
        "a.example/1": "AB",
        "b.example/1": "AB",
        "b.example/2": "red fox",
        "c.example/1": "red fox, owl",
    }
    found = scores(["AB"], ["red fox", "owl", "elk"], index=snapshot_of(pages, tmp_path), method="hosts")
    assert found == {"red fox": pytest.approx(1 / 3, abs=1e-6), "owl": 0, "elk": None}


@pytest.mark.parametrize("balanced", [False, True])
def test_page_similarity_is_the_tf_idf_cosine(tmp_path, balanced):
    pages = {"a.example/1": "ab ice", "a.example/2": "ab sea sea sea", "b.example/1": "fox ice"}
    once, twice = math.log(1 + 3 / 1), math.log(1 + 3 / 2)
    first, second = (math.hypot(twice, twice), math.hypot(twice, 3 * once)) if balanced else (1, 1)
    ours = math.hypot(twice / first + twice / second, twice / first, 3 * once / second)
    expected = twice / first * twice / ours / math.hypot(once, twice)
    method = "pages" if balanced else "pages(document=whole(m=10))"
    assert scores(["ab"], ["fox"], index=snapshot_of(pages, tmp_path), method=method)["fox"] == pytest.approx(
        expected, 1e-5
    )


def test_a_baseline_scores_the_share_of_the_long_form_that_it_matched():
    assert scores(["KC"], ["Public Key Cryptography"], method="schwartz_hearst") == {
        "Public Key Cryptography": pytest.approx(15 / 21)  # the thesis's example
    }


@pytest.mark.parametrize(
    "method", ["default", "letters", "hosts", "urls", "pages", "schwartz_hearst", "alice", "adaptive"]
)
def test_every_method_bears_odd_forms(index, method):
    shorts = ["TMT", "***", '"a OR', "NOT", "=1+1", "北大", "x" * 900, "Open Kernel Forum"]
    for longs in [*LONGS, "()", "a " * 400 + "a"], ["--"]:
        table = linker.expand(shorts, longs, index=index, method=method, top=3).table
        assert table["short"].to_pylist() == [short for short in shorts for _ in longs[:3]]
    assert linker.expand(shorts[1:], index=index, method=method).unresolved == shorts[1:]


def test_labels_teach_the_default_a_convention():
    words = [f"{letter}oo" for letter in "ABDEGHIKLMOPRTV"]
    longs = [f"{one} {other} Zone" for one in words for other in words if one != other]
    labels = [{"short": long[0] + long.split()[1][0], "long": long} for long in longs[1:]]
    before, after = (linker.expand(["AB"], longs, labels=given).unresolved for given in (None, labels))
    assert (before, after) == (["AB"], [])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"longs": None}, "list of long forms, or a snapshot"),
        ({"method": "hosts"}, "give a snapshot"),
        ({"method": "nope"}, "choose from default, letters, hosts"),
        ({"method": "hosts(depth=1)"}, "choose from k, ihf"),
        ({"top": 0}, "top must be from 1"),
        ({"longs": ["x" * 1001]}, "over 1,000 characters"),
        ({"longs": []}, "no "),
        ({"method": "alice", "labels": [{"short": "A", "long": "B"}]}, "nothing to fit"),
    ],
)
def test_bad_input_is_named(options, message):
    with pytest.raises(InputError, match=message):
        linker.expand(["TMT"], **{"longs": LONGS, **options})


def test_the_command_reads_lists_as_windows_saves_them(namelink, index, tmp_path):
    (tmp_path / "short.txt").write_bytes("TMT\r\n\r\n NA \r\nTMT\r\n".encode("utf-16"))
    longs = [*LONGS, "Networks, Algorithms", *(f"Filler {number}" for number in range(10))]
    (tmp_path / "long.txt").write_text("\r\n".join(longs), "utf-8-sig")
    done = namelink("expand", "short.txt", "long.txt", "--index", index, "--out", "out.csv", cwd=tmp_path)
    rows = list(csv.reader((tmp_path / "out.csv").read_text().splitlines()))
    assert rows[0][:4] == ["short", "long", "rank", "score"] and len(rows) == 21
    assert [row[:3] for row in rows[1::10]] == [["TMT", LONGS[1], "1"], ["NA", "Networks, Algorithms", "1"]]
    assert "2 of 2 short forms" in done.stderr
    namelink("expand", "short.txt", "long.txt", "--out", "long.txt", cwd=tmp_path, code=2)


def test_the_default_meets_its_targets_on_venues(data, anthology_snapshot):
    result = linker.bench(
        "short-forms", data / "anthology", index=anthology_snapshot, methods="default", jobs=1
    )
    (row,) = result.summary.to_pylist()
    assert row["cases"] == 314 and row["recall"] >= 0.95 and row["ranked_precision"] >= 0.9


def test_letters_alone_meet_the_targets_on_acronyms(data, tmp_path):
    (tmp_path / "pairs.tsv").symlink_to(data / "acronyms/pairs.tsv")
    (row,) = linker.bench("short-forms", tmp_path, methods="default", jobs=1).summary.to_pylist()
    assert row["recall"] >= 0.99 and row["ranked_precision"] >= 0.98


def test_suites_score_a_users_own_table(index, tmp_path):
    gold = tmp_path / "mine.csv"
    gold.write_text(
        "Long;Short\nTidal Model Toolkit;TMT\nThirty Metre Telescope;TMT\nOpen Kernel Forum;OKF\n"
    )
    (row,) = linker.bench("long-forms", gold, index=index, jobs=1).summary.slice(0, 1).to_pylist()
    assert (row["task"], row["recall"], row["ranked_precision"]) == ("mine", 0.25, 0.5)


@pytest.mark.parametrize("longs", [LONGS, None])
def test_workers_give_the_same_table(index, monkeypatch, longs):
    monkeypatch.setattr("linker.short_forms.places._SHORTS_IN_A_TASK", 2)
    one, two = (linker.expand(["FIFO", "TMT", "Kelpie"], longs, index=index, jobs=jobs) for jobs in (1, 2))
    assert one.table == two.table and one.table["url"].null_count < len(one.table)
