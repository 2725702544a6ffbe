"""Baselines for any task."""
