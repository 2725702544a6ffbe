"""Entries, ranking and the Markdown board."""
