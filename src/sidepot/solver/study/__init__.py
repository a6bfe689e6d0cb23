"""A solution as a student uses it: the strategy grid, and play against it."""
