"""Whether a model notices that evidence is missing."""
