import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest
from rapidfuzz.distance import JaroWinkler

from corpora.pages import Page
from indexer.errors import InputError
from linker.namesakes.bags import bag_of_strings
from linker.namesakes.batches import cluster_pages
from linker.namesakes.facts import find_facts
from linker.namesakes.pages import Pages
from linker.namesakes.urls import segment, url_features
from linker.registry import build, parts

NAME = "Edward Fox"


def pages_of(*texts, name=NAME):
    return Pages(name, [Page(f"http://site{n}.example/", text=text) for n, text in enumerate(texts)])


def counted(feature, pages, extraction="body"):
    bag = build(feature, "feature").count(build(extraction, "extraction").extract(pages), pages)
    return {label: count for label, count in zip(bag.labels(), bag.counts.toarray()[0], strict=True) if count}


def test_extractions():
    body = "Home\nShop\none two three four Edward Fox five six seven eight nine\nLogin\nHelp"
    pages = Pages(NAME, [Page("http://lab.example/", "Heading", "shown", body)])

    def words(extraction):
        return " ".join(sorted(counted("tokens(stem=false)", pages, extraction)))

    assert words("metadata") == "example heading http lab shown"
    assert words("metadata(url=false)") == "heading shown"
    assert words("windows(width=2)") == "five four six three"
    assert words("main_text") == "eight five four nine one seven six three two"
    assert words("body") == "eight five four help home login nine one seven shop six three two"


@pytest.mark.parametrize(
    ("feature", "expected"),
    [
        ("targeted_entities", {"charles": 1, "morrice": 1}),
        ("entities", {"charles": 1, "morrice": 1, "university": 1, "leeds": 1}),
        ("entities(unit=phrase)", {"edward charles morrice fox": 1, "university of leeds": 1}),
        ("bigrams", {"charles morrice": 1, "digital libraries": 1, "studied digital": 1, "people study": 1}),
        ("terms", {"charles morrice": 1, "digital libraries": 1, "people study": 1}),
    ],
)
def test_text_features(feature, expected):
    text = "Edward Charles Morrice Fox studied digital libraries at the University of Leeds. People study."
    assert counted(feature, pages_of(text)) == expected


def test_stemming_joins_forms_of_a_word():
    assert counted("tokens", pages_of("Edward connects the connections")) == {"connect": 2}


def test_link_features():
    pages = Pages(
        NAME, [Page("http://www.cs.vt.edu/", text="x", linked_hosts=["portal.acm.org", "dl.acm.org"])]
    )
    assert counted("link_hosts", pages) == {"portal.acm.org": 1, "dl.acm.org": 1}
    assert counted("link_domains", pages) == {"acm.org": 1}
    assert counted("link_domains(own=true)", pages) == {"acm.org": 1, "vt.edu": 1}
    assert "www.cs.vt.edu" in counted("link_hosts(own=true)", pages)


def test_urls_are_segmented():
    assert segment("allposters") == ("all", "posters")
    expected = {"host:posters", "path:shop", "all posters com", "www>shop", "path digits:2", "host length:7"}
    assert expected <= set(url_features("http://www.allposters.com/shop/42"))


@pytest.mark.parametrize(
    ("text", "fact", "expected"),
    [
        ("Edward Fox (born 13 April 1937) acts", "birth_year", ["1937"]),
        ("Edward Fox (July 26, 1739 – April 20, 1812)", "birth_year", ["1739"]),
        ("Edward Fox (1993–1997) was chair", "birth_year", []),
        ("Edward Fox won in 1973", "birth_year", []),
        (
            "See Edward A. Fox, Edward Fox, Jr. and Fox, Edward B.",
            "fuller_name",
            ["Edward A. Fox", "Edward Fox, Jr", "Fox, Edward B"],
        ),
        ("Edward Smith, Jane Fox and Edward the Fox", "fuller_name", []),
        ("The actor Edward Fox" + " word" * 20 + " lawyer", "occupation", ["actor"]),
        ("Edward Fox teaches at the University of Leeds.", "organisation", ["University of Leeds"]),
    ],
)
def test_facts(text, fact, expected):
    pages = pages_of(text)
    runs = getattr(find_facts(pages.content, pages.naming(pages.content)), fact)
    assert [pages.content.written(*run) for run in zip(*runs, strict=True)] == expected


def test_facts_raise_and_lower_a_similarity():
    pages = pages_of(*(f"Edward Fox, born {year}" for year in (1937, 1937, 1950)), "Edward Fox")
    adjusted = build("biography(birth_year=0.4)", "adjustment").adjust(
        np.full((4, 4), 0.5), pages.content, pages
    )
    assert adjusted[0, 1:] == pytest.approx([0.9, 0.2, 0.5])


def random_pages(seed):
    rng = random.Random(seed)
    words = ["colour", "color", "colours", "retrieval", "retreival", "actor", "stage", "leeds", "film"]
    return [rng.choices(words, k=rng.randrange(8)) for _ in range(7)]


def plain_tfidf(pages):
    vectors = [
        {
            word: n * np.log(len(pages) / sum(word in other for other in pages))
            for word, n in Counter(page).items()
        }
        for page in pages
    ]
    return [{w: x / (np.linalg.norm([*one.values()]) or 1) for w, x in one.items()} for one in vectors]


@pytest.mark.parametrize("seed", range(5))
def test_weightings_follow_their_definitions(seed):
    pages = random_pages(seed)
    vectors = plain_tfidf(pages)

    def soft(ours, theirs):
        best = {
            w: max(((JaroWinkler.similarity(w, v), theirs[v]) for v in theirs), default=(0, 0)) for w in ours
        }
        return sum(ours[word] * close * weight for word, (close, weight) in best.items() if close >= 0.9)

    found = {
        spec: build(spec, "weighting").compare(bag_of_strings(pages))
        for spec in ("tf_idf", "soft_tf_idf", "lsa")
    }
    for (i, ours), (j, theirs) in combinations(enumerate(vectors), 2):
        cosine = sum(weight * theirs.get(word, 0) for word, weight in ours.items())
        assert found["tf_idf"][i, j] == pytest.approx(cosine, abs=1e-5)
        assert found["lsa"][i, j] == pytest.approx(cosine, abs=1e-3)  # with every dimension, it is TF-IDF
        assert found["soft_tf_idf"][i, j] == pytest.approx(
            min((soft(ours, theirs) + soft(theirs, ours)) / 2, 1), abs=1e-5
        )


@pytest.mark.parametrize("weighting", ["lsa(dimensions=2)", "lda(topics=2)"])
def test_latent_weightings_join_pages_with_no_word_in_common(weighting):
    pages = [list(page) * 5 for page in ["ab", "cd", "abcd", "abcd", "wx", "yz", "wxyz", "wxyz"]]
    similarities = build(weighting, "weighting").compare(bag_of_strings(pages))
    assert similarities[0, 1] > 0.9 > 0.3 > similarities[0, 4]


def test_combinations():
    bags = [bag_of_strings(["a", "a", "b"]), bag_of_strings(["x", "y", "y"])]
    shared, lone = np.log(3 / 2), np.log(3)
    for spec, expected in (
        ("maximum", 1),
        ("average", 0.5),
        ("concatenate", shared / np.hypot(shared, lone) / 2**0.5),
    ):
        combined = build(spec, "combination").combine(bags, build("tf_idf", "weighting"))
        assert combined[0, 1] == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("link", "between"), [("single", np.max), ("complete", np.min), ("average", np.mean)]
)
@pytest.mark.parametrize("seed", range(3))
def test_links_merge_as_a_plain_loop_does(link, between, seed):
    similarities = np.triu(np.random.default_rng(seed).random((12, 12)) ** 4, 1)
    similarities += similarities.T
    threshold, clusters = {"single": 0.7, "complete": 0.05, "average": 0.25}[link], [[n] for n in range(12)]
    while len(clusters) > 1:
        score, a, b = max((between(similarities[np.ix_(a, b)]), a, b) for a, b in combinations(clusters, 2))
        if score < threshold:
            break
        clusters = [one for one in clusters if one not in (a, b)] + [sorted(a + b)]
    labels = build(f"{link}(threshold={threshold})", "clustering").group(similarities, None)
    assert sorted(np.flatnonzero(labels == one).tolist() for one in set(labels)) == sorted(clusters)


def test_two_stages_take_strong_evidence_first():
    pages = pages_of("with Joanna David", "with Joanna David", "no names", "none here")
    similarities = np.zeros((4, 4))
    similarities[[1, 2], [2, 1]] = 0.6
    for threshold, expected in (0.25, [0, 0, 0, 1]), (0.35, [0, 0, 1, 2]):
        labels = build(f"two_stage(threshold={threshold})", "clustering").group(similarities, pages)
        assert np.array_equal(labels == labels[:, None], np.equal.outer(expected, expected))


EVERY_PART = [*parts()["clusterer"]] + [
    f"framework({option}={name})"
    for option in ("extraction", "features", "weighting", "combination", "clustering")
    for name in parts()[option.removesuffix("s")]
]


@pytest.mark.parametrize("spec", EVERY_PART)
def test_every_part_takes_pages_with_little_or_nothing_in_them(spec):
    for pages in (
        [],
        [Page("")],
        [Page(""), Page("")],
        [Page("?", "…", "", "Fox"), Page("http://é/", "王", "Edward Fox")],
    ):
        assert len(cluster_pages(Pages(NAME, pages), build(spec, "clusterer"))) == len(pages)


@pytest.mark.parametrize(
    "spec", ["pipeline(features=[])", "thesis(clustering=single(threshold=2))", "learned(model=no.json)"]
)
def test_bad_specs_are_refused(spec):
    with pytest.raises(InputError):
        build(spec, "clusterer")


def test_spacy_finds_entities_and_nouns_that_the_rules_miss():
    pytest.importorskip("spacy")
    pytest.importorskip("en_core_web_sm")
    pages = pages_of(
        "Today Edward Fox visits Zürich and writes letters.\nSuddenly the meeting in London ends.", ""
    )
    assert counted("entities(tagger=spacy)", pages).keys() == {"zurich", "london"}
    assert {"today", "suddenly"} <= counted("entities", pages).keys()
    nouns = counted("nouns(tagger=spacy)", pages).keys()
    assert {"letters", "meeting"} <= nouns and not {"writes", "ends"} & nouns
    with pytest.raises(InputError, match="no model absent"):
        build("spacy(model=absent)", "tagger")
