"""What a prediction looks like, and how it is checked against gold."""
