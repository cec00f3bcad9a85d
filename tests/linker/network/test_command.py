import csv
import json

import networkx as nx
import pytest

import linker

MARKUP = "<b>Eve</b> & $x_1$ \x01Co"


def test_the_command_writes_tables_graphs_and_a_report(namelink, papers, tmp_path):
    records = papers(60, 50)
    records += [
        {"id": f"m{at}", "authors": [MARKUP, "Ann Author0"], "venue": MARKUP, "year": 2003}
        for at in range(20)
    ]
    (tmp_path / "papers.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    (tmp_path / "entities.csv").write_text("name,entity\nAnn Author0,1\nAnn Author1,1\n")
    namelink("network", "papers.jsonl", "--entities", "entities.csv", "--out", "out", cwd=tmp_path)
    out = tmp_path / "out"
    yearly = list(csv.DictReader((out / "yearly.csv").read_text().splitlines()))
    assert list(yearly[0])[:5] == ["year", "authors", "giant_share", "clustering", "mean_distance"]
    graph = nx.read_graphml(out / "coauthors.graphml")
    assert (
        len(graph)
        == int(yearly[-1]["authors"])
        == len(nx.read_graphml(out / "coauthors-entities.graphml")) + 1
    )
    assert nx.average_clustering(graph) == pytest.approx(float(yearly[-1]["clustering"]))
    (eve,) = [node for node, label in graph.nodes("label") if label.startswith("<b>Eve</b> & $x_1$")]
    assert list(graph[eve].values()) == [{"weight": 20, "first_year": 2003}]
    report = (out / "report.html").read_text("utf-8")
    assert "&lt;b&gt;Eve" in report
    assert "<b>" not in report

    (out / "yearly-people.csv").write_text("my own notes")
    (out / "coauthors-entities.graphml").write_text("laid out by hand")
    with pytest.warns(UserWarning, match="had been edited"):
        linker.analyse_network(["Ann Lee"], out=out)
    assert (out / "coauthors-entities-edited-1.graphml").read_text() == "laid out by hand"
    assert {path.name for path in out.glob("yearly*")} == {
        "yearly.csv",
        "yearly-abbreviated.csv",
        "yearly-people.csv",
    }
    assert (out / "yearly.csv").read_text().count("\n") == 1


def test_simulate_runs_without_records(namelink, tmp_path):
    namelink("network", "simulate", "--nodes", 500, "--links", 2, "--internal", 0, "--out", tmp_path / "out")
    graph = nx.read_graphml(tmp_path / "out/thesis.graphml")
    assert len(graph) == 500
    assert 980 < len(graph.edges) <= 997
    assert (tmp_path / "out/report.html").read_text("utf-8").count("<svg") == 3


@pytest.mark.parametrize(
    "records",
    [
        [
            {"authors": ["Ann Lee"], "year": 2000, "venue": "A"},
            {"authors": ["Bo Wu"], "year": 2001, "venue": "B"},
        ],
        [{"authors": ["Ann Lee", "Bo Wu"], "year": 2000, "venue": venue} for venue in "AB"],
    ],
)
@pytest.mark.filterwarnings("error::RuntimeWarning", "error::UserWarning")
def test_a_network_with_next_to_nothing_in_it_still_gets_its_report(records, tmp_path):
    network = linker.analyse_network(records, out=tmp_path)
    assert network.yearly["authors"][-1].as_py() == 2
    assert "Closest pairs" in (tmp_path / "report.html").read_text("utf-8")


def test_workers_give_the_same_tables(papers, monkeypatch):
    monkeypatch.setattr("linker.network.analysis.WORTH_WORKERS", 0)
    monkeypatch.setattr("linker.network.simulation.WORTH_WORKERS", 0)
    for run in (linker.analyse_network, linker.simulate_network):
        alone, shared = (run(papers(), samples=16, jobs=jobs).tables for jobs in (1, 2))
        assert alone == shared
