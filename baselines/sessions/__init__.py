"""Models of listening sessions."""
