"""Completing sets of citations and labels."""

NAMES: dict[str, str] = {}
