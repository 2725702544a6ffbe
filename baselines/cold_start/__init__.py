"""Recommenders for users who are known in another domain."""

NAMES: dict[str, str] = {}
