"""What opponents have learned of each person, kept from game to game."""
