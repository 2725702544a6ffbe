"""Stance towards a target or a rumour."""

NAMES: dict[str, str] = {}
