"""Patterns for Polars' regular expressions."""


def with_ascii_boundaries(pattern: str) -> str:
    """Unicode word boundaries take the engine off its fast path, in any text that is not ASCII."""
    return pattern.replace(r"\b", r"(?-u:\b)")
