"""The second stage: what is counted in each page. The name's own words never are, as all pages have them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np
from Stemmer import Stemmer

from indexer.errors import InputError
from linker.namesakes.bags import Bag, bag_of_runs, bag_of_strings, bag_of_tokens, tally
from linker.namesakes.pages import Pages, domain_of
from linker.namesakes.tagging import Rules, Tagger, Tags
from linker.namesakes.text import Text
from linker.namesakes.urls import url_features
from linker.registry import part

_LONE_TERM_COUNT = 3  # a single noun is a term of a page that has it this often


class Feature(Protocol):
    def count(self, text: Text, pages: Pages) -> Bag:
        """`bag_of_strings` makes one from a list of strings for each page."""


@dataclass(frozen=True)
class Tokens:
    """All words but stop words, with or without Porter's stemming."""

    stem: bool = True

    def count(self, text: Text, pages: Pages) -> Bag:
        wanted = text.terms.telling[text.tokens]
        if not self.stem:
            return bag_of_tokens(text, wanted)
        numbers: dict[str, int] = {}
        stems = Stemmer("porter", 0).stemWords(text.terms.words)
        columns = np.array([numbers.setdefault(stem, len(numbers)) for stem in stems], np.int64)
        counts = tally(text.pages[wanted], columns[text.tokens[wanted]], (text.size, len(numbers)))
        return Bag(counts, lambda: list(numbers))


@dataclass(frozen=True)
class Bigrams:
    """Pairs of neighbouring words, neither a stop word."""

    def count(self, text: Text, pages: Pages) -> Bag:
        return bag_of_runs(text, text.pairs(text.terms.telling[text.tokens]))


@dataclass(frozen=True)
class _Tagged:
    tagger: Tagger = part("tagger", Rules())

    def tags(self, text: Text, pages: Pages) -> Tags:
        return pages.once((self.tagger, text), lambda: self.tagger.tag(text))


@dataclass(frozen=True)
class Entities(_Tagged):
    """Names of people, organisations and places: each of their words, or each whole name."""

    unit: Literal["word", "phrase"] = "word"

    def count(self, text: Text, pages: Pages) -> Bag:
        entities, telling = self.tags(text, pages).entities, text.terms.telling[text.tokens]
        if self.unit == "phrase":
            return bag_of_runs(text, entities.take(entities.having(telling)))
        places = entities.places()
        return bag_of_tokens(text, places[telling[places]])


@dataclass(frozen=True)
class TargetedEntities(_Tagged):
    """The other words of entities that hold a word of the name: Charles, of "Edward Charles Fox"."""

    def count(self, text: Text, pages: Pages) -> Bag:
        entities, own = self.tags(text, pages).entities, text.terms.in_name[text.tokens]
        places = entities.take(entities.having(own)).places()
        return bag_of_tokens(text, places[~own[places]])


@dataclass(frozen=True)
class Nouns(_Tagged):
    """Common and proper nouns."""

    def count(self, text: Text, pages: Pages) -> Bag:
        return bag_of_tokens(text, self.tags(text, pages).nouns & text.terms.telling[text.tokens])


@dataclass(frozen=True)
class Terms(_Tagged):
    """Runs of two or more nouns, and single nouns that a page has three times."""

    def count(self, text: Text, pages: Pages) -> Bag:
        nouns = self.tags(text, pages).nouns & text.terms.telling[text.tokens]
        runs, lone = text.runs(nouns), bag_of_tokens(text, nouns)
        lone.counts.data[lone.counts.data < _LONE_TERM_COUNT] = 0
        lone.counts.eliminate_zeros()
        return Bag.joined([bag_of_runs(text, runs.take(runs.ends - runs.starts > 1)), lone])


@dataclass(frozen=True)
class Hosts:
    """The hosts that the page links to, each counted once. With `own`, also the host that it is on."""

    own: bool = False

    def count(self, text: Text, pages: Pages) -> Bag:
        return linked(pages, self.own, str)


@dataclass(frozen=True)
class Domains:
    """The registered domains that the page links to, each counted once. With `own`, also its own."""

    own: bool = False

    def count(self, text: Text, pages: Pages) -> Bag:
        return linked(pages, self.own, domain_of)


def linked(pages: Pages, own: bool, site: Callable[[str], str]) -> Bag:
    return bag_of_strings(
        sorted({site(host) for host in (*page.linked_hosts, home * own) if host})
        for page, home in zip(pages.pages, pages.hosts, strict=True)
    )


@dataclass(frozen=True)
class UrlTokens:
    """The page's URL in words, with their parts, lengths, shapes and sequences, after MeURLin."""

    def count(self, text: Text, pages: Pages) -> Bag:
        return bag_of_strings(url_features(page.url) for page in pages.pages)


def need_features(features: tuple[Feature, ...]) -> None:
    if not features:
        raise InputError("a list of features cannot be empty; give one such as [tokens]")
