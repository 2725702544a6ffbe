"""Tags and similar articles."""

NAMES: dict[str, str] = {}
