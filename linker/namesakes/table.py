"""The parts of this folder, by kind and name, for `linker.registry`."""

PARTS: dict[str, dict[str, str]] = {}
