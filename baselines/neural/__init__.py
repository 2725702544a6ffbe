"""What all neural models share: one training loop and one text-encoder layer."""
