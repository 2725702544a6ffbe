"""Models of stance."""

NAMES: dict[str, str] = {}
