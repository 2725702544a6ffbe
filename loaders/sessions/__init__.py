"""Loaders of the sessions family."""
