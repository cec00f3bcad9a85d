from math import hypot, log, nan

import numpy as np
from pytest import approx

from linker.methods.base import Pairs
from linker.methods.contexts import name_contexts, name_mentions
from linker.methods.neighbours import listed_together
from linker.methods.windows import window_cosines


def words_around(profiles, web, name, **options):
    contexts = name_contexts(profiles, web, **options)
    return {contexts.words[column] for column in contexts.windows[[profiles.numbers[name]]].indices}


def test_the_three_cosines_worked_by_hand(crawl, profiles_of, scores):
    web = crawl({"a.org/": "kiwi kiwi Ann Lee plum", "b.org/": "kiwi A. Lee fig", "c.org/": "fig"})
    profiles = profiles_of([("Ann Lee", "fig"), ("A. Lee", "plum")])
    once, twice = log(1 + 3 / 1), log(1 + 3 / 2)  # the idf of a word on one page, and on two
    kiwi, plum = log(3) * twice, log(2) * once
    expected = [kiwi / hypot(kiwi, plum) / 2**0.5, plum / hypot(kiwi, plum), 1 / 2**0.5]
    assert np.ravel(window_cosines(Pairs(profiles, np.array([0]), np.array([1])), web)) == approx(expected)
    assert scores("windows", profiles, web, "Ann Lee", "A. Lee") == approx([sum(expected) / 4.5], abs=1e-6)
    assert scores("windows(records=false)", profiles, web, "A. Lee", "Ann Lee") == approx(
        [expected[0] / 1.5], abs=1e-6
    )


def test_a_shared_surname_is_not_evidence(crawl, profiles_of, scores):
    web = crawl({"a.org/": "Lee says Ann Lee kiwi", "b.org/": "Lee and Bo Lee plum"})
    profiles = profiles_of([("Ann Lee", "Lee"), ("Bo Lee", "Lee")])
    assert scores("windows", profiles, web, "Ann Lee", "Bo Lee") == [0]


def test_a_name_inside_a_longer_one_does_not_get_its_windows(crawl, profiles_of):
    web = crawl({"a.org/": "kiwi Ahmed Hassan Awadallah", "b.org/": "plum Ahmed Hassan"})
    profiles = profiles_of([("Ahmed Hassan",), ("Ahmed Hassan Awadallah",)])
    assert [words_around(profiles, web, name) for name in profiles.names] == [{"plum"}, {"kiwi"}]


def test_names_that_pages_cannot_tell_apart_or_never_name_have_no_evidence(crawl, profiles_of, scores):
    web = crawl({"a.org/": "kiwi André Silva"})
    profiles = profiles_of(
        [("André Silva", "kiwi"), ("Andre Silva", "kiwi"), ("Bo Silva", "x1"), ("Cy Silva", "x1")]
    )
    assert scores("windows", profiles, web, "André Silva", "Andre Silva", "Bo Silva") == approx(
        [nan, 0], nan_ok=True
    )
    assert np.isnan(scores("windows", profiles, web, "Bo Silva", "Cy Silva")).all()


def test_a_window_ends_at_its_width(crawl, profiles_of):
    web, profiles = crawl({"a.org/": "outside inside Ann Lee near faraway"}), profiles_of([("Ann Lee",)])
    assert words_around(profiles, web, "Ann Lee", width=10) == {"inside", "near"}


def test_rows_filled_in_steps_are_those_filled_at_once(crawl, profiles_of, scores):
    web = crawl({f"a.org/{n}": f"Name{n % 4} Lee w{n % 3} w{n % 5} x{n}" for n in range(20)})
    rows = [(f"Name{n} Lee", f"w{n} only{n}") for n in range(4)]
    names, stepwise = [name for name, _ in rows], profiles_of(rows)
    steps = [scores("windows", stepwise, web, names[0], name)[0] for name in names[1:]]
    assert steps == approx(scores("windows", profiles_of(rows), web, *names), abs=2e-6)
    assert min(steps) > 0


def test_names_in_one_list_are_neighbours_and_so_two_people(crawl, profiles_of, scores):
    pages = [
        "Parsing trees: Ann Lee, Xi Aho and Bo Lee. Then, much later, Cy Lee",
        "Parsing trees: A. Lee, X. Aho",
    ]
    web = crawl({f"a.org/{n}": text for n, text in enumerate(pages)})
    profiles = profiles_of(
        [(name,) for name in ("Ann Lee", "Xi Aho", "Bo Lee", "Cy Lee", "A. Lee", "X. Aho")]
    )
    assert listed_together(profiles, web)[[0]].toarray().tolist() == [[0, 1, 1, 0, 0, 0]]
    variant, coauthor = scores("windows", profiles, web, "Ann Lee", "A. Lee", "Bo Lee")
    assert variant > 2 * coauthor > 0


def test_a_sample_of_mentions_is_spread_evenly(crawl, profiles_of):
    web = crawl({f"a.org/{n}": "Ann Lee" for n in range(9)} | {"b.org/": "Bo Lee"})
    mentions = name_mentions(profiles_of([("Ann Lee",), ("Cy Lee",), ("Bo Lee",)]), web)
    assert mentions.counts.tolist() == [9, 0, 1]
    assert mentions.of(np.arange(3), 3).pages.tolist() == mentions.all.pages[[0, 3, 6, 9]].tolist()
