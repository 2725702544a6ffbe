"""Models that carry over to another domain, time or task."""

NAMES: dict[str, str] = {}
