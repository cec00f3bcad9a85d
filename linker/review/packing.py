"""The review page's data."""

from typing import Any

from linker.review.content import Content


def pack(content: Content) -> dict[str, Any]:
    return {"names": list(content.names.text)}
