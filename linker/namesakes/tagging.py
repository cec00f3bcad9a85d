"""Finding named entities and nouns: by rule, or with spaCy if it is installed."""

from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple, Protocol

import numpy as np

from indexer.errors import InputError
from linker.namesakes.text import SENTENCE, SPACE, Mask, Runs, Text

_COMMON_WORDS = 3000  # alone at the start of a sentence, these owe their capital to the place
_NOT_NOUN_ENDINGS = "ly", "ed", "ing", "ous", "ful", "less", "able", "ible", "ical", "ional", "ize", "ise"
_NOT_NOUNS = frozenset(
    """able best better big came come done find first found gave get give given go goes good got great
    know known last like little long made make makes many much never new next often old one said say says
    see seen several since still take taken tell think three told took two use want well went yet""".split()  # noqa: SIM905
)
_ENTITY_LABELS = {"PERSON", "ORG", "GPE", "LOC", "FAC", "NORP", "EVENT", "WORK_OF_ART", "PRODUCT"}
_SEPARATORS = " ", ", ", " - ", ". ", "\n"  # by gap
_SPACY_TOKENS = 2000  # given to spaCy at a time; its memory grows with the length of a text


class Tags(NamedTuple):
    entities: Runs
    nouns: Mask


class Tagger(Protocol):
    def tag(self, text: Text) -> Tags: ...


@dataclass(frozen=True)
class Rules:
    """Entities are runs of capitalised words; nouns are words without the ending of another class."""

    def tag(self, text: Text) -> Tags:
        other = np.array([word.endswith(_NOT_NOUN_ENDINGS) for word in text.terms.words], np.bool_)
        never = text.terms.stop | text.terms.numeric | text.terms.among(_NOT_NOUNS)
        proper = text.capitals & (text.gaps < SENTENCE)
        return Tags(capitalised_runs(text), ~never[text.tokens] & (proper | ~other[text.tokens]))


def capitalised_runs(text: Text) -> Runs:
    """Such as "Paul D. Clough" and "University of Sheffield"."""
    terms = text.terms
    inside = text.capitals & (~terms.stop | (terms.lengths == 1))[text.tokens]
    joined = text.gaps == SPACE
    inside[1:-1] |= (
        terms.among(["of"])[text.tokens[1:-1]] & inside[:-2] & inside[2:] & joined[1:-1] & joined[2:]
    )
    runs = text.runs(inside)
    first = text.tokens[runs.starts]
    common = (terms.web_ranks[first] >= 0) & (terms.web_ranks[first] < _COMMON_WORDS)
    doubtful = terms.stop[first] | (common & (text.gaps[runs.starts] >= SENTENCE))
    return runs.take((runs.ends - runs.starts > 1) | ~doubtful)


@dataclass(frozen=True)
class Spacy:
    """Entities and nouns as a spaCy pipeline finds them. `model` is its package name or its folder."""

    model: str = "en_core_web_sm"

    def __post_init__(self) -> None:
        _load(self.model)

    def tag(self, text: Text) -> Tags:
        cuts = np.union1d(text.page_starts, np.arange(0, len(text), _SPACY_TOKENS)).tolist()
        pieces = [
            text.written(at, at + 1) + _SEPARATORS[gap]
            for at, gap in enumerate(np.roll(text.gaps, -1).tolist())
        ]
        offsets = np.cumsum([0, *map(len, pieces)])
        documents = _load(self.model).pipe(("".join(pieces[a:b]) for a, b in pairwise(cuts)), batch_size=8)
        spans, nouns = [], []  # in characters of the pieces
        for base, document in zip(offsets[cuts[:-1]].tolist(), documents, strict=True):
            found = [entity for entity in document.ents if entity.label_ in _ENTITY_LABELS]
            spans += [(base + entity.start_char, base + entity.end_char) for entity in found]
            nouns += [base + word.idx for word in document if word.pos_ in ("NOUN", "PROPN")]
        entities = Runs(*np.searchsorted(offsets, np.array(spans, np.int64).reshape(-1, 2).T))
        return Tags(entities.take(entities.ends > entities.starts), np.isin(offsets[:-1], nouns))


@cache
def _load(model: str) -> Any:
    try:
        import spacy

        return spacy.load(model, exclude=["parser", "lemmatizer", "senter"])
    except ImportError:
        raise InputError("tagger=spacy needs spaCy; install namelink with its extra [spacy]") from None
    except OSError:
        raise InputError(f"spaCy has no model {model}; run: python -m spacy download {model}") from None
