from math import hypot, log, nan

import pytest
from pytest import approx

RECORDS = [
    ("Ann Lee; Xi Aho", "The parsing of trees", "Parsing Workshop"),
    ("A. Lee; X. Aho", "Parsing parsing", "Speech Workshop"),
    ("Bo Lee", "Speech", "PARSING workshop"),
]


@pytest.fixture
def ann(profiles_of, scores):
    profiles = profiles_of(RECORDS)
    return lambda spec: approx(
        scores(spec, profiles, None, "Ann Lee", "A. Lee", "Bo Lee"), nan_ok=True, abs=1e-6
    )


def test_jaccard_on_whole_values_and_on_tokens(ann):
    assert ann("jaccard") == [0, nan]
    assert ann("jaccard(unit=tokens)") == [1 / 3, nan]
    assert ann("jaccard(field=title)") == [1 / 2, 0]
    assert ann("jaccard(field=venue)") == [0, 1]
    assert ann("jaccard(field=venue, unit=tokens)") == [1 / 3, 1]


PARSING, TREES = log(1 + 5 / 4), log(1 + 5 / 2)  # of five names, four have one word and two the other


def test_tf_idf_cosine(ann):
    assert ann("tfidf(field=title)") == [PARSING / hypot(PARSING, TREES), 0]


def test_intelliclean_combines_the_rules_that_fire(ann, profiles_of, scores):
    share = 2 * PARSING / (2 * PARSING + TREES)
    assert ann("intelliclean") == [0.9 * share, 0.9]
    assert ann("intelliclean(threshold=0.6)") == [0, 0.9]
    twins = profiles_of([("Ann", "trees", "ACL"), ("A.", "trees", "ACL")])
    assert scores("intelliclean(certainty=0.6)", twins, None, "Ann", "A.") == approx([0.6 + 0.6 - 0.36])


def test_spelling_is_trigrams_and_the_first_letter(ann):
    # " ann lee " has seven trigrams. " a lee " and " bo lee " each share three, of nine and ten in all.
    assert ann("spelling") == [5 / 6 * 3 / 9 + 1 / 6, 5 / 6 * 3 / 10]
