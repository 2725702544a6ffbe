"""Tidying a vocabulary of free tags."""
