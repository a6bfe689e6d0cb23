"""Finding hands by their facts, and hands and opponents by words."""
