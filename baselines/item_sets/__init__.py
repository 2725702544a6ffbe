"""Models that complete a set of citations or labels."""

NAMES: dict[str, str] = {}
