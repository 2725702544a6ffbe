"""Models that pick the sentences which explain a verdict."""

NAMES: dict[str, str] = {}
