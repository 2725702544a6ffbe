"""Models of a claim's veracity."""
