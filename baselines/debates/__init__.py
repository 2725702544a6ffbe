"""Models of check-worthiness."""
