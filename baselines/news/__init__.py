"""Models of articles' tags and likeness."""

NAMES: dict[str, str] = {}
