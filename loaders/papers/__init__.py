"""Papers and their citations."""

NAMES: dict[str, str] = {}
