"""News articles."""

NAMES: dict[str, str] = {}
