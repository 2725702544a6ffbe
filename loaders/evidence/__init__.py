"""Claims with evidence, and texts with rationales."""

NAMES: dict[str, str] = {}
