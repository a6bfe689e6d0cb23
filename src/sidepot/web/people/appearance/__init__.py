"""Each player's cards, felt and icon."""
