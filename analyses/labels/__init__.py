"""Where multi-task learning puts the labels of different tasks."""
