"""Models of eye movements."""
