import csv
import random
import shutil

import numpy as np
import pytest

import indexer
import linker
from corpora.pages import Page
from corpora.synthetic.weps import write_campaigns
from corpora.warc import write_warc
from corpora.weps import find_topics, read_clustering, unpack
from indexer.errors import InputError
from linker.evaluation.cluster_metrics import score_clusters, score_labels
from linker.namesakes.batches import cluster_pages
from linker.namesakes.labelled import read_labelled
from linker.namesakes.learned import Learned
from linker.namesakes.model import DEFAULT_MODEL, Model
from linker.namesakes.pages import Pages
from linker.namesakes.training import fit_model

LIVES = {
    "cello": (
        "Ada Marsh (born 1961) is a cellist with the Tallis Orchestra",
        "sonata concerto quartet recital bow Elgar",
    ),
    "reef": (
        "Ada K. Marsh is a biologist at Cairns University",
        "coral lagoon plankton diving algae Queensland",
    ),
    "court": ("Marsh, Ada, attorney of Boyle Gunn LLP", "litigation verdict appeal plaintiff jury Omaha"),
}


def life_pages(each, lives=LIVES):
    rng = random.Random(0)
    for key, (opening, words) in lives.items():
        for number in range(each):
            text = f"{opening}. {' '.join(rng.sample(words.split(), 4))}."
            yield Page(f"http://{key}{number}.example/", text=text)


@pytest.fixture(scope="module")
def snapshot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("crawl")
    visits = [(page.url, f"<p>{page.text}") for page in life_pages(4)]
    visits += [
        ("http://list.example/", "<p>Lee Ada, Marsh Brown and others"),
        ("http://one.example/", "<title>&lt;script&gt;alert(1)</title><p>Tom Reed is a baker"),
        ("http://long.example/", "<p>filler words" * 9000 + "<p>The sculptor Ivo Lang, born 1902"),
    ]
    indexer.build_snapshot(write_warc(folder / "a.warc", visits), folder / "snapshot", jobs=1)
    return folder / "snapshot"


@pytest.fixture(scope="module")
def weps(tmp_path_factory):
    write_campaigns(folder := tmp_path_factory.mktemp("weps"), seed=1)
    return folder


def test_a_name_in_a_crawl_is_split_and_described(namelink, snapshot, tmp_path):
    said = namelink("cluster", "Ada Marsh", "--index", snapshot, "--out", tmp_path).stdout
    assert "Ada Marsh: 3 people in 12 pages" in said
    header, *rows = csv.reader((tmp_path / "clusters.csv").read_text().splitlines())
    assert header == ["url", "cluster"]
    assert score_labels([url[7:11] for url, _ in rows], [cluster for _, cluster in rows]).bcubed_f() == 1
    people = {
        row["occupation"]: row for row in csv.DictReader((tmp_path / "people.csv").read_text().splitlines())
    }
    assert people["cellist"]["label"] == "cellist, Tallis Orchestra, born 1961"
    assert people["biologist"]["fuller_name"] == "Ada K. Marsh"
    assert "plankton" in people["biologist"]["words"]
    assert 'href="http://reef0.example/"' in (tmp_path / "report.html").read_text()


@pytest.mark.parametrize("name", ["ADA MARSH", "Marsh, Ada", " Dr. Ada  Marsh "])
def test_the_name_may_be_written_in_any_way(snapshot, name):
    assert (
        linker.cluster(name, index=snapshot).clusters == linker.cluster("Ada Marsh", index=snapshot).clusters
    )


def test_no_page_and_one_page_get_plain_answers(snapshot, tmp_path):
    linker.cluster("Nobody Here", index=snapshot, out=tmp_path)
    assert (tmp_path / "clusters.csv").read_text() == "url,cluster\n"
    assert "No page has the name Nobody Here" in (tmp_path / "report.html").read_text()
    one = linker.cluster("Tom Reed", index=snapshot, out=tmp_path)
    assert one.clusters.to_pylist() == [{"url": "http://one.example/", "cluster": 1}]
    assert "<script>alert" not in (tmp_path / "report.html").read_text()


def test_a_mention_deep_in_a_long_page_is_read(snapshot):
    assert linker.cluster("Ivo Lang", index=snapshot).people["birth_year"].to_pylist() == [["1902"]]


def test_many_names_give_the_same_in_workers(snapshot, tmp_path):
    (tmp_path / "names.txt").write_text("Ada Marsh\nNobody Here\n\nTom Reed\nAda Marsh\n")
    alone, shared = (
        linker.cluster(names=tmp_path / "names.txt", index=snapshot, jobs=jobs) for jobs in (1, 2)
    )
    assert alone.clusters == shared.clusters
    assert alone.clusters["name"].to_pylist() == ["Ada Marsh"] * 12 + ["Tom Reed"]


@pytest.mark.parametrize("campaign", ["weps1-generated", "weps2-generated"])
def test_weps_is_answered_without_its_truth_files(weps, tmp_path, campaign):
    blind = shutil.copytree(
        weps / campaign, tmp_path / "blind", ignore=shutil.ignore_patterns("truth*", "gold*")
    )
    linker.cluster(weps=blind, out=tmp_path / "out", jobs=1)
    scores = []
    for topic in find_topics(weps / campaign):
        found = read_clustering(tmp_path / f"out/{topic.key}.clust.xml")
        assert sorted(rank for ranks in found for rank in ranks) == list(topic.read()[1])
        scores.append(score_clusters(topic.gold(), found).bcubed_f())
    assert np.mean(scores) > 0.9


def test_unreadable_pages_are_counted_and_stay_alone(weps, tmp_path):
    folder = shutil.copytree(weps / "weps1-generated", tmp_path / "set")
    key = find_topics(folder)[0].key
    for rank in "003", "004":
        (folder / f"web_pages/{key}/raw/{rank}/index.html").write_bytes(b"")
    (bearers,) = linker.cluster(key, weps=folder).names
    assert (bearers.unreadable, bearers.weps_ranks[-2:]) == (2, [[3], [4]])
    assert linker.cluster(key, weps=folder, bodies=False).names[0].unreadable == 0


def test_records_are_split_by_their_identifiers_and_described(namelink, tmp_path):
    rows = ["id,author,orcid,title,year"]
    rows += [f"a{n},Wei Chen,0000-0002-1825-0097,Parsing treebanks,201{n}" for n in range(3)]
    rows += [f"b{n},Wei Chen,0000-0001-5109-3700,Glacier melt,2020" for n in range(2)] + [
        "c,Al Roe,,Other,2020"
    ]
    (tmp_path / "papers.csv").write_text("\n".join(rows))
    namelink("cluster", "Wei Chen", "--records", "papers.csv", "--out", "out", cwd=tmp_path)
    assert (tmp_path / "out/clusters.csv").read_text().split() == [
        "record_id,cluster",
        "a0,1",
        "a1,1",
        "a2,1",
        "b0,2",
        "b1,2",
    ]
    first, second = csv.DictReader((tmp_path / "out/people.csv").read_text().splitlines())
    assert (first["years"], second["years"], second["orcid"]) == ("2010–2012", "2020", "0000-0001-5109-3700")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "A B"}, "needs something to sort"),
        ({"index": "x"}, "needs a NAME"),
        ({"name": "A B", "names": ["C"], "index": "x"}, "not both"),
        ({"name": " ?", "index": "x"}, "is no name"),
        ({"weps": "x", "index": "x"}, "brings its own pages"),
        ({"weps": "absent"}, "absent does not exist"),
        ({"name": "A B", "records": "x", "method": "thesis"}, "leave it out with --records"),
        ({"name": "A B", "index": "x", "method": "best"}, "no clusterer 'best'"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError, match=message):
        linker.cluster(**arguments)


def test_a_damaged_model_is_refused(tmp_path):
    (tmp_path / "model.json").write_text(DEFAULT_MODEL.read_text().replace('"pair"', '"other"'))
    with pytest.raises(InputError, match="damaged"):
        Learned(str(tmp_path / "model.json"))


def test_more_pages_than_a_batch_holds_give_the_same_people():
    pages = Pages("Ada Marsh", life_pages(Learned.most_pages + 50))
    assert (
        score_labels([page.url[7:11] for page in pages.pages], cluster_pages(pages, Learned())).bcubed_f()
        == 1
    )


def test_a_model_trained_on_ones_own_folder_is_used(namelink, weps, tmp_path):
    namelink(
        "train",
        "--shipped",
        "namesakes",
        "--data",
        weps / "weps2-generated",
        "--out",
        tmp_path / "model.json",
    )
    own = Learned(str(tmp_path / "model.json"))
    assert own.fitted.background.names == 6
    result = linker.bench("weps", weps / "weps1-generated", methods=f'learned(model="{own.model}")', jobs=1)
    assert min(result.summary["bcubed_f"].to_pylist()) > 0.9


@pytest.mark.parametrize(("suite", "rows"), [("weps-thesis", 26), ("weps-framework", 143)])
def test_suites_run_on_generated_data(suite, rows):
    summary = linker.bench(suite, jobs=1).summary
    assert len(summary) == rows
    assert max(summary["purity_f" if suite == "weps-thesis" else "bcubed_f"].to_pylist()) > 0.8


def test_benchmarks_never_learn_from_a_name_that_they_score(monkeypatch):
    trained_on, seen = {}, []

    def fit(names, *_):
        model = Model(Learned().fitted.background, {})
        trained_on[model] = {one.pages.name for one in names}
        return model

    def cluster(pages, clusterer):
        seen.append((pages.name in trained_on[clusterer.fitted], len(trained_on[clusterer.fitted])))
        return np.zeros(len(pages), int)

    monkeypatch.setattr("linker.evaluation.suites.weps.fit_model", fit)
    monkeypatch.setattr("linker.evaluation.suites.weps.cluster_pages", cluster)
    assert len(linker.bench("weps-transfer", jobs=1).summary) == 4
    assert set(seen) == {(False, 4), (False, 5), (False, 6)}


def test_a_model_trained_on_half_of_weps_2_sorts_the_other_half(data, tmp_path):
    names = list(read_labelled(unpack(data / "weps/weps2.tar.xz", tmp_path)))
    learned = Learned(fitted=fit_model(names[::2]))
    assert np.mean([one.score(cluster_pages(one.pages, learned)).bcubed_f() for one in names[1::2]]) >= 0.8
