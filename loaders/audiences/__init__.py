"""Who reads and shares what."""

NAMES: dict[str, str] = {}
