"""How good explanations by word are."""
