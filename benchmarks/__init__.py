"""Tasks, kinds, metrics, intervals and tests."""
