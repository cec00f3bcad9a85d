"""Specs with alternatives: `hosts(k=10|50, token=tf|tfidf)` stands for four specs."""

import re
from collections.abc import Iterable
from itertools import product
from math import prod
from pathlib import Path

from corpora.readers import read_names
from indexer.errors import InputError

MAX_SPECS = 2000

_PIECE = re.compile(r""""[^"]*"|'[^']*'|.""", re.DOTALL)
_MAX_CHARACTERS, _MAX_BRACKETS = 2000, 100


def read_specs(path: Path) -> list[str]:
    """A spec a line. Lines that begin with # are comments."""
    specs = [line for line in read_names(path) if not line.startswith("#")]
    if not specs:
        raise InputError(f"{path} lists no method; write one spec a line")
    return specs


def expand_sweeps(specs: Iterable[str]) -> list[str]:
    """The distinct plain specs, in order."""
    found: dict[str, None] = {}
    for spec in specs:
        if len(spec) > _MAX_CHARACTERS or spec.count("(") + spec.count("[") > _MAX_BRACKETS:
            raise InputError(f"the spec that begins {spec[:40]!r} is too long")
        pieces = _PIECE.findall(spec)[::-1]
        plain = _alternatives(pieces)
        found.update(dict.fromkeys([spec] if pieces else plain))  # the registry names a malformed spec
        _check_count(len(found))
    return list(found)


def _alternatives(pieces: list[str]) -> list[str]:
    found = _value(pieces)
    while pieces and pieces[-1] == "|":
        pieces.pop()
        found += _value(pieces)
    return [value.strip() for value in found]


def _value(pieces: list[str]) -> list[str]:
    """A name or number with its bracket, if any, once for each choice among the alternatives inside."""
    stretches, depth = [], 0
    while pieces and (depth or pieces[-1] not in "|,=)]"):
        piece = pieces.pop()
        depth += (piece in "([") - (piece in ")]")
        stretches.append([piece + " " * (piece == ",")])
        if depth and piece in "([,=":
            stretches.append(_alternatives(pieces))
    _check_count(prod(map(len, stretches)))
    return ["".join(choice) for choice in product(*stretches)]


def _check_count(count: int) -> None:
    if count > MAX_SPECS:
        raise InputError(f"the sweep has more than {MAX_SPECS:,} specs; split it into several runs")
