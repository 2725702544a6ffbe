"""Commands that parse, call and print."""
