"""Shared tasks' own file forms."""
