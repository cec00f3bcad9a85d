"""The review page, in a real Chromium."""

import math
import shutil
from dataclasses import replace

import numpy as np
import pytest

import linker
from corpora.records import Authorship, Record
from corpora.sample import write_sample
from linker.review import packing
from linker.review.content import Authorships, Content, Names, Pairs, Part, Snippet, write_report
from linker.review.decisions import Decisions, Move, read_decisions

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

MARKUP = '</script><!--<img src=x onerror="window.ran=1">'
NAMES = [
    "John Smith",
    "J. Smith",
    "Jane Smith",
    "Jörg Müller",
    "Joerg Mueller",
    "=SUM(A1)",
    MARKUP,
    "Wei Wang",
]
ON_RECORDS = [[0, 7], [1, 7], [2], [3], [4], [5, 6], [7], [3]]


def linked():
    weights = np.array([[1.5, 2.0, 5.0, 0.5], [0.75, 0.0, 1.0, 0.0]])
    named = [name for names in ON_RECORDS for name in names]
    return Content(
        f"Names of {MARKUP}",
        {"Names": len(NAMES)},
        Names(NAMES, [f"E{number}" for number in range(8)], [0, 1, 2, 3, 3, 5, 6, 7]),
        Pairs(
            a=[0, 1, 3, 5],
            b=[1, 2, 4, 6],
            probability=1 / (1 + np.exp(2 - weights.sum(axis=0))),
            decision=["review", "review", "merge", "review"],
            usefulness=[2, 3, 9, 1],
            reason=["it could be Jane Smith", "it could be John Smith", "", MARKUP],
            prior=-2.0,
            parts=[
                Part("Spelling", weights[0], ["an initial", "an initial", "a transliteration", MARKUP]),
                Part("Coauthors", weights[1], ["1 shared", "", "", ""]),
            ],
            coauthors={0: ["Wei Wang"], 3: [MARKUP]},
            snippets={
                3: [
                    Snippet("https://lab.example/a?b=<c>", MARKUP, f"see {MARKUP}"),
                    Snippet("javascript:window.ran=1", "Other", "text"),
                ]
            },
        ),
        [Record(f"r{at}", (), {"title": f"Paper {at}", "venue": MARKUP}, 2000 + at) for at in range(8)],
        Authorships(
            record=[record for record, names in enumerate(ON_RECORDS) for _ in names],
            name=named,
            person=[0, 6, 1, 6, 2, 3, 3, 4, 5, 7, 3],
            person_ids=[f"P{number}" for number in range(8)],
            person_names=[*NAMES[:4], *NAMES[5:], "Wei Wang"],
        ),
    )


def matched():
    return Content(
        "Matches",
        {},
        Names(
            ["Acme", "Zeta", "Acme Inc", "Acme Ltd", "Omega"], row_ids=["1", "2", "1", "2", "3"], left_rows=2
        ),
        Pairs([0, 1], [2, -1], [0.6, np.nan], ["review", "separate"], runner_up=[3, -1]),
    )


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        try:
            chromium = driver.chromium.launch(executable_path=shutil.which("chromium"))
        except playwright.Error:
            pytest.skip("install Chromium to run this")
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser, tmp_path):
    """Open a report. The test fails if the page throws, logs an error or fetches anything."""
    context, faults = browser.new_context(), []
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("request", lambda request: request.url.endswith("report.html") or faults.append(request.url))

    def open_report(content, folder=tmp_path):
        if content:
            write_report(content, folder / "report.html")
        page.goto((folder / "report.html").as_uri())
        return page

    yield open_report
    context.close()
    assert not faults


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def heading(page):
    return page.locator("#detail h2")


def exported(page, *earlier):
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    return read_decisions(*earlier, download.value.path())


def test_the_queue_is_decided_by_keyboard_survives_a_reload_and_exports(visit):
    page = visit(linked())
    expect(heading(page)).to_have_text("J. Smith and Jane Smith")
    press(page, "ra")
    page.reload()
    expect(heading(page)).to_have_text(f"=SUM(A1) and {MARKUP}")
    expect(page.locator("#tabs")).to_contain_text("To review (1)")
    press(page, "a")
    assert exported(page).names == {
        ("J. Smith", "Jane Smith"): False,
        ("J. Smith", "John Smith"): True,
        (MARKUP, "=SUM(A1)"): True,
    }
    press(page, "uu")
    expect(heading(page)).to_have_text("John Smith and J. Smith")
    assert exported(page).names == {("J. Smith", "Jane Smith"): False}


def test_typing_a_search_or_a_browser_shortcut_decides_nothing(visit):
    page = visit(linked())
    press(page, ["Control+a", "/", *"jane", "Enter"])
    expect(page.locator("#list li")).to_have_count(1)
    assert len(exported(page)) == 0


def test_search_ignores_case_accents_and_word_order(visit):
    page = visit(linked())
    page.get_by_label("Search names").fill("muller, JORG")
    expect(heading(page)).to_have_text("Jörg Müller")
    expect(page.locator("#detail")).to_contain_text("2 names, 3 records")


def test_the_weights_add_up_to_the_probability(visit):
    page = visit(linked())
    press(page, "j")
    cells = page.locator(".evidence .number").all_inner_texts()
    assert cells == ["−2.00", "+1.50", "+0.75", "+0.25"]
    expect(page.locator(".heading strong")).to_have_text(f"{1 / (1 + math.exp(-0.25)):.0%}")
    expect(page.locator(".records mark")).to_have_text(["Wei Wang", "Wei Wang"])


def test_markup_stays_text_and_only_web_addresses_are_links(visit):
    page = visit(linked())
    press(page, "jj")
    expect(page.locator("blockquote").first).to_contain_text(f"see {MARKUP}")
    assert [link.get_attribute("href") for link in page.locator("a").all()] == ["https://lab.example/a?b=<c>"]
    for key in "a1234":
        press(page, key)
        assert page.locator("img").count() == 0
    expect(heading(page)).to_contain_text(MARKUP)
    assert page.evaluate("window.ran") is None


def test_a_contradiction_is_refused_with_the_decisions_behind_it(visit):
    page = visit(replace(linked(), decisions=Decisions(names={("Jane Smith", "John Smith"): False})))
    press(page, "aa")
    expect(page.get_by_role("status")).to_contain_text("“Jane Smith” is not “John Smith”")
    assert exported(page).names == {("Jane Smith", "John Smith"): False, ("J. Smith", "Jane Smith"): True}


def test_a_withdrawn_decision_is_taken_back_from_the_earlier_run(visit):
    earlier = Decisions(names={("Jane Smith", "John Smith"): False}, pins=[("Wei Wang", "")])
    page = visit(replace(linked(), decisions=earlier))
    press(page, "4w")
    assert exported(page, earlier) == Decisions(names=earlier.names)


def test_decisions_outlast_a_rerun_and_a_move_but_give_way_to_the_run(visit, tmp_path):
    press(visit(linked()), "ra")
    (tmp_path / "moved").mkdir()
    assert len(exported(visit(linked(), tmp_path / "moved"))) == 2
    rerun = replace(
        linked(),
        names=Names([*NAMES, "Newcomer"]),
        decisions=Decisions(names={("J. Smith", "John Smith"): False}),
    )
    assert exported(visit(rerun)).names == {
        ("J. Smith", "John Smith"): False,
        ("J. Smith", "Jane Smith"): False,
    }


def test_a_pin_replaces_the_entitys_last_pin(visit):
    page = visit(linked())
    page.get_by_label("Search names").fill("mueller")
    page.get_by_role("button", name="Pin Jörg Müller").click()
    page.get_by_role("button", name="Pin Joerg Mueller").click()
    expect(heading(page)).to_have_text("Joerg Mueller")
    assert exported(page).pins == [("Joerg Mueller", "")]


def test_an_authorship_moves_to_a_namesake_or_a_new_person(visit):
    page = visit(linked())
    page.get_by_label("Search names").fill("wang")
    expect(page.locator("#detail")).to_contain_text("2 people, 3 records")
    page.get_by_role("button", name="Move record r1").click()
    press(page, ["Tab", "Enter"])
    page.get_by_role("button", name="Move record r0").click()
    page.get_by_role("button", name="A new person").click()
    expect(page.locator(".person").first).to_contain_text("person P7, 2 records")
    assert exported(page).moves == {
        ("r1", "Wei Wang"): Move("P7", ("r6", "Wei Wang")),
        ("r0", "Wei Wang"): Move("new r0 Wei Wang"),
    }


def test_a_record_shows_its_authors_affiliation_and_orcid(visit):
    record = Record(
        "r", (Authorship("Bo"), Authorship("Ann", (("orcid", "0000-0002-1825-0097"),), ("Oslo",)))
    )
    page = visit(Content("", {}, Names(["Ann", "Bo"]), Pairs(), [record], Authorships([0, 0], [1, 0])))
    expect(page.locator(".records")).to_contain_text("Oslo; orcid 0000-0002-1825-0097")
    press(page, "j")
    expect(page.locator(".records")).not_to_contain_text("Oslo")


def test_link_obeys_what_its_page_exports(visit, tmp_path):
    write_sample(tmp_path / "sample")
    records = tmp_path / "sample/records.jsonl"
    before = linker.link(records, out=tmp_path / "result", jobs=1)
    page = visit(None, tmp_path / "result")
    accepted = page.locator("#detail h2 bdi").all_inner_texts()
    press(page, "a")
    page.get_by_label("Search names").fill("Margaret Okonkwo")
    press(page, ["Enter", "3"])
    page.get_by_role("button", name="Pin Okonkwo, Margaret").click()
    page.get_by_role("button", name="Move record").first.click()
    page.get_by_role("button", name="A new person").click()
    decisions = exported(page)
    after = linker.link(records, decisions=decisions, jobs=1)

    def entities(result):
        return {row["entity"] for row in result.entities.to_pylist() if row["name"] in accepted}

    assert (len(entities(before)), len(entities(after))) == (2, 1)
    assert "Okonkwo, Margaret" in after.entities["canonical"].to_pylist()
    holders = {(row["record_id"], row["name"]): row["person"] for row in after.authorships.to_pylist()}
    (moved,) = decisions.moves
    assert list(holders.values()).count(holders[moved]) == 1


def test_a_left_row_keeps_one_answer(visit):
    page = visit(matched())
    for key, rows in [("a", {("1", "1"): True}), ("t", {("1", "2"): True}), ("n", {("1", ""): False})]:
        press(page, key)
        assert exported(page).rows == rows
    press(page, ["3", "j", "o", *"ome", "Tab", "Enter"])
    assert exported(page).rows == {("1", ""): False, ("2", "3"): True}


def test_no_view_is_wider_than_a_phone(visit):
    page = visit(linked())
    page.set_viewport_size({"width": 320, "height": 640})
    for key in "jja234":
        press(page, key)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_a_result_with_no_pairs_opens_on_its_entities(visit):
    page = visit(Content("One name", {}, Names(["Ann"]), Pairs()))
    expect(heading(page)).to_have_text("Ann")
    press(page, "1")
    expect(page.locator("#detail")).to_have_text("Nothing is in doubt.")


def test_a_page_too_large_keeps_the_queue_with_its_records_and_says_so(visit, monkeypatch):
    monkeypatch.setattr(packing, "MAX_PAIRS", 2)
    monkeypatch.setattr(packing, "MAX_RECORDS", 2)
    page = visit(linked())
    expect(page.locator("#left-out")).to_contain_text("2 pairs (1 of them in doubt) and 6 records")
    expect(page.locator(".records li")).to_contain_text(["Paper 1", "Paper 2"])
