"""Cards, the deck, hand values and ranges."""
