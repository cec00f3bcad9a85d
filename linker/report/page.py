"""Fills a template from `templates/`. Each extends `base.html`, and every value is escaped."""

from functools import cache
from pathlib import Path
from typing import Any

import jinja2


def write_report(path: Path, template: str, **values: Any) -> None:
    path.write_text(_environment().get_template(template).render(values), "utf-8", errors="replace")


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("linker.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    environment.filters["number"] = _number
    return environment


def _number(value: float | None, digits: int = 0) -> str:
    return "–" if value is None or value != value else f"{value:z,.{digits}f}"
