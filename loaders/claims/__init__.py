"""Loaders of the claims family."""
