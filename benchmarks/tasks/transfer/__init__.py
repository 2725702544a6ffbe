"""Tasks whose test rows come from another event, domain or time."""

NAMES: dict[str, str] = {}
