"""Loaders of the gaze family."""
