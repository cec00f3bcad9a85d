"""Methods and other parts, by name. A spec is a name with options: `hosts(k=20, token=tfidf(field=venue))`.

A part is a frozen dataclass whose fields are its options, and whose docstring's first line describes it.
Another package adds one with an entry point in the group `namelink.KIND`, such as `namelink.method`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import MISSING, Field, field, fields
from functools import cache
from importlib.metadata import entry_points
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from indexer.errors import InputError

# Each is a mapping from kind to name to "module:Class". Nothing in them is imported until it is asked for.
_TABLES = (
    "linker.methods.table:PARTS",
    "linker.short_forms.table:PARTS",
    "linker.namesakes.table:PARTS",
    "linker.evaluation.table:PARTS",
)
_PIECE = re.compile(r"""[()=,\[\]]|"[^"]*"|'[^']*'|[^\s()=,\[\]]+""")
_MAX_SPEC_CHARACTERS = 2000
_MAX_NESTING = 20


class _Call(NamedTuple):
    name: str
    options: dict[str, Any]  # each a `_Call`, or a list of them


def part(kind: str, default: Any) -> Any:
    """Declare an option whose value is itself a part of this kind, or a tuple of them."""
    return field(default=default, metadata={"kind": kind})


@cache
def parts() -> dict[str, dict[str, str]]:
    """Every kind's names, with where each class is."""
    found: dict[str, dict[str, str]] = {}
    for table in _TABLES:
        for kind, homes in resolve_name(table).items():
            found.setdefault(kind, {}).update(homes)
    installed = entry_points()
    for kind, homes in found.items():
        for plug_in in installed.select(group=f"namelink.{kind}"):
            homes.setdefault(plug_in.name, plug_in.value)
    return found


def part_class(kind: str, name: str) -> Any:
    homes = parts()[kind]
    if name not in homes:
        raise InputError(f"there is no {kind.replace('_', ' ')} {name!r}; choose from {', '.join(homes)}")
    return resolve_name(homes[name])


def build(spec: Any, kind: str = "method") -> Any:
    """The part that a spec names. A part that is already built comes back as it is."""
    if not isinstance(spec, str):
        return spec
    pieces = ["", *reversed(_PIECE.findall(spec))]
    try:
        if len(spec) > _MAX_SPEC_CHARACTERS:
            raise SyntaxError
        call = _parse(pieces, 0)
        if pieces != [""] or isinstance(call, list):
            raise SyntaxError
    except (SyntaxError, IndexError):
        raise InputError(f"cannot read the spec {spec!r}; write it as name(option=value, ...)") from None
    return _build(call, kind)


def spec_of(value: Any, defaults: bool = False) -> str:
    """The spec that builds this part. Options at their defaults are left out, unless `defaults`."""
    if isinstance(value, tuple):
        return f"[{', '.join(map(spec_of, value))}]"
    if value is None or isinstance(value, bool | int | float):
        return str(value).lower()
    if isinstance(value, str):
        return value if _PIECE.fullmatch(value) else f'"{value}"'
    home = f"{type(value).__module__}:{type(value).__qualname__}"
    names = (name for homes in parts().values() for name in homes if homes[name] == home)
    options = [
        f"{option.name}={spec_of(getattr(value, option.name))}"
        for option in _options(type(value)).values()
        if defaults or getattr(value, option.name) != option.default
    ]
    return next(names, type(value).__name__) + (f"({', '.join(options)})" if options else "")


def describe(kind: str) -> Iterator[tuple[str, str]]:
    """Each part's spec with its default options, and what it is."""
    for name in parts()[kind]:
        cls = part_class(kind, name)
        options = [
            f"{option.name}={'…' if option.default is MISSING else spec_of(option.default)}"
            for option in _options(cls).values()
        ]
        summary = " ".join((cls.__doc__ or "").split("\n\n")[0].split())
        yield name + (f"({', '.join(options)})" if options else ""), summary


def _options(cls: Any) -> Mapping[str, Field[Any]]:
    return {option.name: option for option in fields(cls) if option.init and option.repr}


def _parse(pieces: list[str], depth: int) -> Any:
    name = pieces.pop()
    if name in "()=,]" or depth > _MAX_NESTING:
        raise SyntaxError
    if name != "[" and pieces[-1] != "(":
        return _Call(name.strip("\"'"), {})
    closing = "]" if name == "[" else pieces.pop() and ")"
    items, options = [], {}
    while pieces[-1] != closing:
        if name == "[":
            items.append(_parse(pieces, depth + 1))
        else:
            key = pieces.pop().replace("-", "_")
            if pieces.pop() != "=" or key in options:
                raise SyntaxError
            options[key] = _parse(pieces, depth + 1)
        if pieces[-1] != closing and pieces.pop() != ",":
            raise SyntaxError
    pieces.pop()
    return items if name == "[" else _Call(name, options)


def _build(call: _Call, kind: str) -> Any:
    cls = part_class(kind, call.name)
    options, types, values = _options(cls), get_type_hints(cls), {}
    for key, given in call.options.items():
        if key not in options:
            valid = f"choose from {', '.join(options)}" if options else "it has none"
            raise InputError(f"{call.name} has no option {key!r}; {valid}")
        values[key] = _convert(given, types[key], options[key].metadata.get("kind"), f"{call.name}'s {key}")
    for key, option in options.items():
        if key not in values and option.default is MISSING and option.default_factory is MISSING:
            raise InputError(f"{call.name} needs the option {key}")
    return cls(**values)


def _convert(given: Any, annotation: Any, kind: str | None, what: str) -> Any:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin in (Union, UnionType) and NoneType in arguments:
        return None if given == _Call("none", {}) else _convert(given, arguments[0], kind, what)
    if origin is tuple:
        items = given if isinstance(given, list) else [given]
        return tuple(_convert(item, arguments[0], kind, what) for item in items)
    if isinstance(given, list) or (given.options and not kind):
        raise InputError(f"{what} takes one plain value")
    if kind:
        return _build(given, kind)
    if origin is Literal or annotation is bool:
        choices = {spec_of(choice): choice for choice in arguments or (True, False)}
        if given.name.lower() not in choices:
            raise InputError(f"{what} cannot be {given.name!r}; choose from {', '.join(choices)}")
        return choices[given.name.lower()]
    try:
        return annotation(given.name)
    except ValueError:
        number = "a whole number" if annotation is int else "a number"
        raise InputError(f"{what} must be {number}, not {given.name!r}") from None
