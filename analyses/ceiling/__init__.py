"""How well any extract could score."""
