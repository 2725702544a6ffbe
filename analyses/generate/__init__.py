"""A small language model learns to write an article from its headline."""
