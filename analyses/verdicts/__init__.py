"""How well the verdict step of `factcheck` does."""
