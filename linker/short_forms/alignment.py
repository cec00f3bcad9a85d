"""The best way to find a short form's letters in a long form.

An alignment matches some of the letters, one after another. Each step is made of the events in `EVENTS`, and
scores the sum of their weights. Only places that hold the right letter are tried, so a pair has few steps.
"""

from typing import Any

import numpy as np
from numba import njit
from numpy.typing import NDArray

from linker.short_forms.spelling import CONTENT, Longs, Shorts

Array = NDArray[Any]

# What a letter matches: an initial, the second or a later letter of a word's beginning, a capital inside a
# word, any other letter inside, or the one after that. Training starts from these weights.
_MATCHES = "initial", "second", "later", "capital", "inside", "onward"
_BY_HINT = {
    "capital": (2.5, -0.5, 1.0, 2.5, -1.5, -0.5),
    "head": (2.5, -1.5, -0.5, 2.5, -1.5, -1.0),
    "small": (0.5, 1.5, 2.0, 1.5, -0.5, 1.0),
    "uncased": (2.0, 0.5, 1.5, 2.0, -1.5, 0.0),
}
EVENTS = {
    **{
        f"{hint} as {match}": weight
        for hint, weights in _BY_HINT.items()
        for match, weight in zip(_MATCHES, weights, strict=True)
    },
    # A word gives a letter, or is passed over. These go in the order of the kinds of word.
    "used content": 0.0, "used linking": -1.0, "used generic": -0.5, "used aside": -0.5,
    "passed content": -0.3, "passed linking": -0.1, "passed generic": -0.1, "passed aside": 0.0,
    # A run of content words that give no letter, and a run of letters that match nothing.
    "gap first": -1.5, "gap between": -1.5, "gap last": -1.5,
    "stray first": -1.0, "stray between": -1.0, "stray last": -1.0,
    "stray capital": -1.5, "stray head": -1.5, "stray small": -0.5, "stray uncased": -1.0,
    "stray digit": 1.0,
    "sign": 1.0,  # counts -1 for a digit that only repeats an initial
    "whole word": 1.0,
    "whole form": 3.0,
    "inside vowel": -1.0,
    "word end": 0.0,
    "turn back": -4.0,
    "inner capital": -0.3,
    "pair": -5.0,
}  # fmt: skip
_INITIAL, _SECOND, _LATER, _CAPITAL, _INSIDE, _ONWARD = range(6)
_FIRST, _BETWEEN, _LAST = range(3)
_USED, _PASSED, _GAP, _STRAYS, _STRAY = (
    list(EVENTS).index(name)
    for name in ("used content", "passed content", "gap first", "stray first", "stray capital")
)
_DIGIT, _SIGN, _WORD, _FORM, _VOWEL, _END, _BACK, _INNER, _PAIR = range(len(EVENTS) - 9, len(EVENTS))

# A node is a matched letter with the best way to it.
_LETTER, _PLACE, _IN_WORD, _BY_SIGN, _FROM, _RUN, _LOWEST, _HIGHEST = range(8)
_MAX_NODES = 512
_LOOK_BACK = 64  # nodes; bounds the cost of forms that repeat one letter
_LOGS = np.log1p(np.arange(1024))
# The loops allocate nothing, so they can do without reference counts on each step's arrays.
_PLAIN: dict[str, Any] = {"cache": True, "_nrt": False}


def align(shorts: Shorts, longs: Longs, short_rows: Array, long_rows: Array) -> Array:
    """The score of each pair's best alignment."""
    return _run(shorts, longs, short_rows, long_rows, np.zeros((0, len(EVENTS))))


def count_events(shorts: Shorts, longs: Longs, short_rows: Array, long_rows: Array) -> Array:
    """(pairs, events): what each pair's best alignment is made of. Times the weights, it gives the scores."""
    counts = np.zeros((len(short_rows), len(EVENTS)))
    _run(shorts, longs, short_rows, long_rows, counts)
    return counts


def _run(shorts: Shorts, longs: Longs, short_rows: Array, long_rows: Array, counts: Array) -> Array:
    scores, weights = np.empty(len(short_rows)), np.array([*EVENTS.values()], np.float64)
    rows = (np.require(side, np.int64, ["C", "W"]) for side in (short_rows, long_rows))
    nodes, totals = np.zeros((_MAX_NODES, 8), np.int64), np.zeros(_MAX_NODES)
    _align(*shorts, *longs, *rows, weights, nodes, totals, scores, counts)
    return scores


@njit(nogil=True, **_PLAIN)
def _align(
    short_starts: Array, short_letters: Array, hints: Array,
    long_starts: Array, word_starts: Array, signs: Array, kinds: Array, before: Array,
    letters: Array, capitals: Array, short_rows: Array, long_rows: Array, weights: Array,
    nodes: Array, totals: Array, scores: Array, counts: Array,
) -> None:  # fmt: skip
    for pair in range(len(scores)):
        start, end = short_starts[short_rows[pair]], short_starts[short_rows[pair] + 1]
        first, last = long_starts[long_rows[pair]], long_starts[long_rows[pair] + 1]
        short, hinted = short_letters[start:end], hints[start:end]
        texts = short, hinted, first, word_starts, kinds, before, capitals
        nodes[0, _LETTER], nodes[0, _IN_WORD], nodes[0, _HIGHEST], size = -1, first - 1, first - 1, 1
        for letter in range(len(short)):
            earlier, code = size, short[letter]
            for word in range(first, last):
                entered = False
                for node in range(max(1, earlier - _LOOK_BACK), earlier):
                    entered |= nodes[node, _IN_WORD] == word
                initial = letters[word_starts[word]]
                repeats = ord("2") <= code <= ord("5") and letter > 0 and short[letter - 1] == initial  # W3C
                for place in range(word_starts[word], word_starts[word + 1]):
                    opens = place == word_starts[word]
                    by_sign = opens and initial != code and (signs[word] == code or repeats)
                    found = letters[place] == code and (opens or entered or capitals[place])
                    if not (found or by_sign) or size == _MAX_NODES:
                        continue
                    nodes[size, _LETTER], nodes[size, _PLACE], nodes[size, _IN_WORD] = letter, place, word
                    nodes[size, _BY_SIGN], best, origin = (
                        by_sign * (1 if signs[word] == code else -1),
                        -np.inf,
                        0,
                    )
                    for node in range(max(0, earlier - _LOOK_BACK), earlier):
                        total = totals[node] + _step(node, size, nodes, texts, weights, counts, -1)
                        if total > best:
                            best, origin = total, node
                    if best > -np.inf:
                        _extend(nodes, origin, size, word_starts)
                        totals[size] = best
                        size += 1
        best, node = -np.inf, 0
        for other in range(size):
            total = totals[other] + _finish(other, nodes, short, hinted, last, before, weights, counts, -1)
            if total > best:
                best, node = total, other
        row, inner = pair if len(counts) else -1, 0
        for place in range(word_starts[first], word_starts[last]):
            inner += capitals[place]
        scores[pair] = best + _event(_PAIR, 1, weights, counts, row)
        scores[pair] += _event(_INNER, _LOGS[min(inner, 1023)], weights, counts, row)
        if row >= 0:
            _finish(node, nodes, short, hinted, last, before, weights, counts, row)
            while node:
                origin = nodes[node, _FROM]
                _step(origin, node, nodes, texts, weights, counts, row)
                node = origin


@njit(forceinline=True, **_PLAIN)
def _event(event: int, amount: float, weights: Array, counts: Array, row: int) -> float:
    """What an event adds to the score. It is counted too, unless `row` is -1."""
    if row >= 0:
        counts[row, event] += amount
    return weights[event] * amount


@njit(forceinline=True, **_PLAIN)
def _run_length(nodes: Array, origin: int, node: int, word_starts: Array) -> int:
    """How much of its word's beginning the node completes, letter by letter; 0 if it does not."""
    if nodes[node, _PLACE] == word_starts[nodes[node, _IN_WORD]]:
        return 1
    follows = (
        nodes[origin, _PLACE] + 1 == nodes[node, _PLACE]
        and nodes[origin, _LETTER] + 1 == nodes[node, _LETTER]
    )
    return nodes[origin, _RUN] + 1 if follows and nodes[origin, _RUN] else 0


@njit(forceinline=True, **_PLAIN)
def _extend(nodes: Array, origin: int, node: int, word_starts: Array) -> None:
    word = nodes[node, _IN_WORD]
    nodes[node, _FROM], nodes[node, _RUN] = origin, _run_length(nodes, origin, node, word_starts)
    nodes[node, _LOWEST] = min(nodes[origin, _LOWEST], word) if origin else word
    nodes[node, _HIGHEST] = max(nodes[origin, _HIGHEST], word)


@njit(forceinline=True, **_PLAIN)
def _step(origin: int, node: int, nodes: Array, texts: Any, weights: Array, counts: Array, row: int) -> float:
    """The score of matching `node` next after `origin`, where node 0 is the beginning."""
    short, hints, first, word_starts, kinds, before, capitals = texts
    letter, place, word = nodes[node, _LETTER], nodes[node, _PLACE], nodes[node, _IN_WORD]
    opens, score = place == word_starts[word], 0.0
    if word == nodes[origin, _IN_WORD]:
        if place <= nodes[origin, _PLACE]:
            return -np.inf
    elif not (opens or capitals[place]):
        return -np.inf
    elif word > nodes[origin, _HIGHEST]:
        where = _BETWEEN if origin else _FIRST
        score += _pass(nodes[origin, _HIGHEST] + 1, word, where, 1, before, weights, counts, row)
    elif word < nodes[origin, _LOWEST]:  # words that were passed at the beginning are used after all
        score += _pass(first, nodes[origin, _LOWEST], _FIRST, -1, before, weights, counts, row)
        score += _pass(first, word, _FIRST, 1, before, weights, counts, row)
        score += _event(_BACK, 1, weights, counts, row)
    elif not (
        nodes[origin, _IN_WORD] < word < nodes[origin, _HIGHEST] and word == nodes[origin, _IN_WORD] + 1
    ):
        return -np.inf
    if word != nodes[origin, _IN_WORD]:
        score += _event(_USED + kinds[word], 1, weights, counts, row)
    where = _BETWEEN if origin else _FIRST
    score += _strays(nodes[origin, _LETTER] + 1, letter, where, short, hints, weights, counts, row)
    run, ends = _run_length(nodes, origin, node, word_starts), place + 1 == word_starts[word + 1]
    if opens:
        match = _INITIAL
        score += _event(_SIGN, nodes[node, _BY_SIGN], weights, counts, row)
    elif capitals[place]:
        match = _CAPITAL
    elif run:
        match = _SECOND if run == 2 else _LATER
    elif place == nodes[origin, _PLACE] + 1:
        match = _ONWARD
    else:
        match, code = _INSIDE, short[letter]
        vowel = (
            code == ord("a") or code == ord("e") or code == ord("i") or code == ord("o") or code == ord("u")
        )
        score += _event(_VOWEL, vowel, weights, counts, row) + _event(_END, ends, weights, counts, row)
    if ends and run > 1:
        score += _event(_FORM if run == len(short) else _WORD, 1, weights, counts, row)
    return score + _event(hints[letter] * len(_MATCHES) + match, 1, weights, counts, row)


@njit(forceinline=True, **_PLAIN)
def _finish(
    node: int, nodes: Array, short: Array, hints: Array, last: int,
    before: Array, weights: Array, counts: Array, row: int,
) -> float:  # fmt: skip
    score = _pass(nodes[node, _HIGHEST] + 1, last, _LAST, 1, before, weights, counts, row)
    return score + _strays(nodes[node, _LETTER] + 1, len(short), _LAST, short, hints, weights, counts, row)


@njit(forceinline=True, **_PLAIN)
def _pass(
    start: int, end: int, where: int, sign: int, before: Array, weights: Array, counts: Array, row: int
) -> float:
    """Words that give no letter. Each further one in a gap costs less than the one before."""
    if start == end:
        return 0.0
    gap = _LOGS[min(before[end, CONTENT] - before[start, CONTENT], 1023)]
    score = _event(_GAP + where, sign * gap, weights, counts, row)
    for kind in range(4):
        score += _event(
            _PASSED + kind, sign * (before[end, kind] - before[start, kind]), weights, counts, row
        )
    return score


@njit(forceinline=True, **_PLAIN)
def _strays(
    start: int, end: int, where: int, short: Array, hints: Array, weights: Array, counts: Array, row: int
) -> float:  # fmt: skip
    """Letters of the short form that match nothing."""
    score = _event(_STRAYS + where, start < end, weights, counts, row)
    for letter in range(start, end):
        score += _event(_STRAY + hints[letter], 1, weights, counts, row)
        score += _event(_DIGIT, short[letter] <= ord("9"), weights, counts, row)
    return score
