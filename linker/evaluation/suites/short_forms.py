"""Short forms."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ShortForms:
    """Short forms against long forms."""
