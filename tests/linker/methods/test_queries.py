"""Tokens, page counts and overlaps, each worked out by hand on a crawl of eight pages."""

from math import log2, nan

import numpy as np
import pytest
from pytest import approx

from indexer.errors import InputError
from linker.registry import build

PAGES = {
    "a.org/1": "Ann Lee parsing parsing parsing",
    "a.org/2": "Ann Lee parsing trees; A. Lee",
    "a.org/3": "A. Lee parsing",
    "b.org/1": "Ann Lee parsing and many other long winded words here",
    "c.org/1": "Ann Lee parsing with still more long winded words than that one",
    "c.org/2": "Bo Lee parsing",
    "d.org/1": "Bo Lee speech",
    "d.org/2": "parsing speech",
}
RECORDS = [
    ("Ann Lee; Xi Aho", "The parsing of the trees", "ACL"),
    ("Ann Lee", "Parsing the speech", "ACL"),
    ("A. Lee", "Parsing", "EMNLP"),
    ("Bo Lee", "Parsing speech", "ACL"),
    ("Cy Lee", "Parsing speech", "ACL"),
    ("Di Lee", "Unheard", "ACL"),
]
OTHERS = "A. Lee", "Bo Lee", "Cy Lee"


@pytest.fixture(scope="module")
def web(crawl):
    return crawl(PAGES)


@pytest.fixture
def ann(profiles_of, scores, web):
    profiles = profiles_of(RECORDS)
    return lambda spec: approx(scores(spec, profiles, web, "Ann Lee", *OTHERS), nan_ok=True, abs=1e-6)


@pytest.mark.parametrize(
    ("spec", "tokens"),
    [
        ("tf(n=3)", ["parsing", "trees", "speech"]),  # 2, 1, 1; "the" is a stop word
        ("tfidf(n=3)", ["parsing", "trees", "speech"]),  # 2 ln(1 + 6/5), ln(1 + 6/2), ln(1 + 6/3)
        ("wtfidf(n=3)", ["trees", "parsing", "speech"]),  # 1 page of 1, 4 of 7, 0 of 2
        ("tf(field=coauthors)", ["aho"]),
        ("tf(field=venue)", ["acl"]),
        ("none", [""]),
    ],
)
def test_tokens_are_chosen_by_their_formula(profiles_of, web, spec, tokens):
    assert build(spec, "token").choose(profiles_of(RECORDS), np.array([0]), web) == [tokens]


def test_tf_idf_prefers_the_rare_token_where_tf_prefers_the_common_one(profiles_of, web):
    profiles = profiles_of([("Ann Lee", "data data kiwi"), *((f"Name {n}", "data") for n in range(9))])
    chosen = [build(spec, "token").choose(profiles, np.array([0]), web) for spec in ("tf", "tfidf")]
    assert chosen == [[["data"]], [["kiwi"]]]  # 2 ln 2 is less than ln 11


@pytest.mark.parametrize("spec", ["infogain", "chisquare"])
def test_information_gain_and_chi_square_order_tokens_as_the_libraries_do(profiles_of, web, spec):
    from scipy.stats import chi2_contingency
    from sklearn.metrics import mutual_info_score

    own, rest = (
        {"aa": 9, "bb": 2, "cc": 5, "dd": 1, "ee": 3},
        {"aa": 20, "bb": 0, "cc": 3, "dd": 60, "ee": 11},
    )
    texts = (" ".join(word for word in counts for _ in range(counts[word])) for counts in (own, rest))

    def weight(word):
        table = np.array([[counts[word], sum(counts.values()) - counts[word]] for counts in (own, rest)])
        gain = mutual_info_score(None, None, contingency=table)
        size = gain if spec == "infogain" else chi2_contingency(table, correction=False).statistic
        return size * np.sign(np.linalg.det(table))

    profiles = profiles_of(zip(["Ann Lee", "Bo Lee"], texts, strict=True))
    chosen = build(f"{spec}(n=5)", "token").choose(profiles, np.array([0]), web)
    assert chosen == [sorted(own, key=weight, reverse=True)]


def test_page_count_is_one_over_the_difference(ann):
    assert ann("count") == [1 / 2, 1 / 3, 1 / 4]  # 4 pages against 2, 1 and 0
    assert ann("count(operator=or)") == [1, 1, 1]  # 7 against 7, 8 and 7


def test_two_empty_results_are_no_evidence(ann):
    assert ann("count(operator=not)") == [nan, 1, nan]  # 0 against 0, 1 and 0
    assert ann("hosts(operator=not)") == [nan, nan, nan]


def test_several_tokens_average_those_that_gave_evidence(ann):
    # parsing: 4 against 2, 1, 0. trees: 1 against 1, 0, 0. speech: 0 against 0, 1, 0.
    assert ann("count(token=tf(n=3))") == [(1 / 2 + 1) / 2, (1 / 3 + 1 + 1) / 3, (1 / 4 + 1) / 2]


def test_overlap_is_the_jaccard_of_hosts_or_urls(ann):
    assert ann("hosts") == [1 / 3, 1 / 3, nan]
    assert ann("urls") == [1 / 5, 0, nan]
    assert ann("hosts(k=1)") == [1, 0, nan]


def test_inverse_host_frequency_favours_small_hosts(ann):
    a, b, c = (log2((3 + 1) / (pages + 1)) + 1 for pages in (3, 1, 2))
    assert ann("hosts(ihf=true)") == [a / (a + b + c), c / (a + b + c), nan]
    assert ann("urls(ihf=true)") == [a / (3 * a + b + c), 0, nan]


def test_both_queries_use_the_canonical_names_token(profiles_of, scores, web):
    profiles = profiles_of(RECORDS)
    assert scores("count", profiles, web, "Ann Lee", "Di Lee") == [1 / 4]
    assert np.isnan(scores("count", profiles, web, "Di Lee", "Ann Lee")).all()


def test_a_name_is_searched_as_pages_write_it_and_never_as_syntax(profiles_of, scores, web):
    profiles = profiles_of([("Lee, Ann", "parsing"), ("Lee, A.", "x"), ('NOT "Lee OR (', "x")])
    assert scores("count", profiles, web, "Lee, Ann", "Lee, A.", 'NOT "Lee OR (') == [1 / 2, 1 / 4]


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("host", "choose from model, count, hosts"),
        ("hosts(n=3)", "choose from token, operator, as_written, k, ihf"),
        ("hosts(k=0)", "k must be from 1"),
        ("hosts(token=idf)", "choose from tf, tfidf, wtfidf"),
        ("hosts(token=tf(field=plot))", "choose from title, venue, coauthors"),
        ("pages(document=whole(m=0))", "m must be from 1"),
        ("quasi_clique(gamma=nan)", "gamma must be from"),
    ],
)
def test_a_bad_spec_is_told_what_is_valid(ann, spec, message):
    with pytest.raises(InputError, match=message):
        ann(spec)
