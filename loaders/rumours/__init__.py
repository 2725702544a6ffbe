"""Rumours, and reviews of several domains."""

NAMES: dict[str, str] = {}
