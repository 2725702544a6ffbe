"""Tweets with their stance."""

NAMES: dict[str, str] = {}
