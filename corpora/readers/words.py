"""What the words of an author field say: an initial, a given name, an organisation, or nobody at all."""

import re
from functools import cache

_LETTERS = re.compile(r"[^\W\d_]+")
_INITIALS = re.compile(r"(?:-?[^\W\d_]\.)*-?[^\W\d_]\.?|[^\W\d_](?:-[^\W\d_])+\.?")
_NOBODY = re.compile(
    r"[\W_]*|NA|N/A|n/a|#N/A|NaN|nan|NULL|null|None|\\N|<NA>|"
    r"(?i:[\[(]?(?:et\.? ?al\.?|u\. ?a\.|(?:and )?others|anon\.?|anonymous|unknown(?: authors?)?|"
    r"no authors?(?: [a-z ]+)?|various(?: authors)?)[\])]?,?)"
)
_AND_OTHERS = re.compile(r"(?i)[\s,;]\s?[\[(]?(?:et\.? al|and others)\.?[\])]?$")

# Words that are nobody's name. Press, Company, Church and Bank are surnames, so they are in neither list.
_CORPORATE = re.compile(
    r"academy|administration|agency|alliance|associa[tcç]\w+|authority|coalition|collaborat\w+|committee|"
    r"comm?ission|consorti\w+|contributors|corporation|department|federation|foundation|gmbh|government|"
    r"hospital|inc|initiative|institut\w*|investigators|laborator\w+|llc|ltd|minist[eè]r\w+|ministry|"
    r"museum|nations|observatory|organi[sz]ations?|partnership|plc|programme|society|universi[tdz]\w+"
)
# Words that are rare surnames, and count only in a name that does not look like a person's.
_MOSTLY_CORPORATE = re.compile(
    r"board|bureau|cent(?:er|re)s?|college|corp|council|division|european|federal|force|group|international|"
    r"labs?|library|national|network|office|program|project|research|school|services|study|team|trial|"
    r"union|unit|world"
)


def is_initials(word: str, shouting: bool = False) -> bool:
    """ "J.", "J.-P." or "JD"; the last not if the whole text is in capitals."""
    return word.isupper() and bool(
        _INITIALS.fullmatch(word)
        or (not shouting and len(word.rstrip(".")) <= 3 and word.rstrip(".").isalpha())
    )


def is_han(name: str) -> bool:
    """Whether it is in Chinese characters or Hangul, which put no space in a name."""
    return min(name, default="") >= "\u3400"


def is_given_name(word: str) -> bool:
    return word.lower() in _given_names()


@cache
def _given_names() -> frozenset[str]:
    from nicknames import NickNamer

    known = NickNamer().nickname_lookup
    return frozenset(known).union(*known.values())


def is_nobody(name: str) -> bool:
    """A stand-in, such as "et al.", "N/A" or "[No author name available]"."""
    return bool(_NOBODY.fullmatch(name))


def without_others(name: str) -> str:
    """ "Ullman et al." is "Ullman"."""
    return _AND_OTHERS.sub("", name).rstrip(" ,") if " al" in name or " others" in name else name


def is_corporate(name: str) -> bool:
    """Whether an author is plainly an organisation. In doubt it is a person, so that nobody is lost."""
    words = _LETTERS.findall(name.lower())
    if len(words) < 2:
        return False
    if any(map(_CORPORATE.fullmatch, words)):
        return True
    return any(map(_MOSTLY_CORPORATE.fullmatch, words)) and (len(words) > 3 or not looks_personal(name))


def looks_personal(name: str) -> bool:
    """Whether it has one comma, an initial or a common given name, or is a short Han name."""
    words = name.split()
    if not words or "and" in words or "&" in words:
        return False
    return (
        name.count(",") == 1
        or any(len(word) <= 2 and is_initials(word, shouting=True) for word in words)
        or (len(words) > 1 and is_given_name(words[0]))
        or (len(name) <= 3 and is_han(name))
    )
