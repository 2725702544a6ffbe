"""The metrics, on arrays."""
