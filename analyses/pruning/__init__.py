"""How set completion depends on which rare items are pruned."""
