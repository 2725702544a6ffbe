"""Models of the next item in a history."""

NAMES: dict[str, str] = {}
