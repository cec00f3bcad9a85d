"""The virtual documents and their similarities, against the thesis's definitions written out plainly."""

import random
from collections import Counter
from math import exp, hypot, log, nan

import pytest
from pytest import approx

from indexer.analysis import tokens
from linker.methods import pages
from linker.methods.stop_words import STOP_WORDS

NAMES = "Ann Lee", "Bo Lee", "Cy Lee", "Di Lee"
WORDS = [f"w{number}" for number in range(40)] + ["the", "of"]
TITLES = dict(zip(NAMES, ["w1 w2 w3", "w4 w5 w30", "w6 w7 w31", "w8"], strict=True))


@pytest.fixture(scope="module")
def web(crawl):
    draw = random.Random(1)

    def sentence():
        return " ".join(draw.choices(WORDS, range(len(WORDS), 0, -1), k=draw.randint(2, 7))) + "."

    texts = (
        " ".join([sentence(), f"{draw.choice(NAMES[:3])}.", *(sentence() for _ in range(7))])
        for _ in range(24)
    )
    return crawl({f"h{number % 5}.org/{number}": text for number, text in enumerate(texts)})


def bag(*texts):
    return Counter(word for text in texts for word in tokens(text) if word not in STOP_WORDS)


class Plain:
    def __init__(self, web):
        self.web, self.texts = web, [web.text(page) for page in range(web.page_count)]
        self.holders = Counter(word for text in self.texts for word in bag(text))
        self.crawl = Counter(tokens(" ".join(self.texts)))

    def tf_idf(self, counts):
        return {
            word: count * log(1 + len(self.texts) / max(self.holders[word], 1))
            for word, count in counts.items()
        }

    def best(self, counts, n):
        weights = self.tf_idf(counts)
        return Counter(
            {word: counts[word] for word in sorted(counts, key=lambda word: (-weights[word], word))[:n]}
        )

    def documents(self, name):
        hits = self.web.top(f'"{name}"', 5)
        texts = [self.texts[hit.page] for hit in hits]
        bags, top = [bag(text) for text in texts], self.best(bag(*texts[:2]), 2)
        closest = sorted(texts, key=lambda text: -self.cosine(bag(text), bag(TITLES[name])))

        def common(bags, p):
            return Counter(
                {word: n for word, n in sum(bags, Counter()).items() if sum(word in one for one in bags) >= p}
            )

        return {
            "whole(m=2)": bag(*texts[:2]),
            "closest(m=2)": bag(*closest[:2]),
            "first(n=8)": self.best(bags[0], 8),
            "pooled(n=12)": self.best(bag(*texts), 12),
            "each(n=3)": sum((self.best(one, 3) for one in bags), Counter()),
            "common(p=3)": common(bags, 3),
            "common_top(p=2, n=8)": common([self.best(one, 8) for one in bags], 2),
            "sentences(m=2, n=2)": bag(
                *(one for text in texts[:2] for one in text.split(".") if bag(one) & top)
            ),
            "snippets(m=2)": bag(*(hit.snippet for hit in hits[:2])),
        }

    def jaccard(self, one, other):
        return len(one.keys() & other.keys()) / len(one.keys() | other.keys())

    def cosine(self, one, other):
        one, other = self.tf_idf(one), self.tf_idf(other)
        return (
            sum(one[word] * other.get(word, 0) for word in one)
            / hypot(*one.values())
            / hypot(*other.values())
        )

    def dirichlet(self, one, other):
        words = one + other
        return self.closeness(
            *([(d[word] + 0.5) / (d.total() + 0.5 * len(words)) for word in words] for d in (one, other))
        )

    def shrinkage(self, one, other):
        shares = {word: count / self.crawl.total() for word, count in self.crawl.items()}
        return self.closeness(
            *([(d[word] / d.total() + shares[word]) / 2 for word in shares] for d in (one, other))
        )

    def closeness(self, ours, theirs):
        return exp(-sum(p * log(p / q) for p, q in zip(ours, theirs, strict=True)))


@pytest.mark.parametrize("similarity", ["jaccard", "cosine", "dirichlet", "shrinkage"])
def test_all_nine_documents_agree_with_the_definitions(web, profiles_of, scores, similarity):
    plain, profiles = Plain(web), profiles_of(TITLES.items())
    ours, *theirs = map(plain.documents, NAMES[:3])
    for document in ours:
        expected = [getattr(plain, similarity)(ours[document], other[document]) for other in theirs]
        spec = f"pages(token=none, k=5, document={document}, similarity={similarity})"
        assert scores(spec, profiles, web, *NAMES) == approx([*expected, nan], rel=1e-5, nan_ok=True), spec


def test_a_pair_of_one_page_documents_worked_by_hand(crawl, profiles_of, scores):
    web, profiles = (
        crawl({"a.org/": "Ann: cat cat dog", "b.org/": "Bob: cat"}),
        profiles_of([("Ann",), ("Bob",)]),
    )

    def similarity(spec):
        return scores(f"pages(token=none, similarity={spec})", profiles, web, "Ann", "Bob")[0]

    assert similarity("jaccard") == 1 / 4
    assert similarity("cosine(weights=tf)") == approx(2 / 12**0.5)
    # Over ann, cat, dog and bob: (1.5, 2.5, 1.5, .5) / 6 against (.5, 1.5, .5, 1.5) / 4.
    assert similarity("dirichlet") == approx(exp(-(log(2) / 2 + 5 / 12 * log(10 / 9) + log(2 / 9) / 12)))
    # The crawl is (1, 3, 1, 1) / 6, which makes (5, 12, 5, 2) / 24 against (1, 6, 1, 4) / 12.
    assert similarity("shrinkage") == approx(exp(-(10 / 24 * log(5 / 2) + 2 / 24 * log(1 / 4))))


def test_a_batch_too_big_to_hold_at_once_scores_the_same(web, profiles_of, scores, monkeypatch):
    whole = scores("pages(token=none, k=5)", profiles_of(TITLES.items()), web, *NAMES[:3])
    monkeypatch.setattr(pages, "_PAGES_AT_ONCE", 10)
    assert scores("pages(token=none, k=5)", profiles_of(TITLES.items()), web, *NAMES[:3]) == whole
