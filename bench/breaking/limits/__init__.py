"""Each limit in docs/limits.md, from both sides."""
