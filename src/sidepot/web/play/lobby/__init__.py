"""The pages before the table: home, a new game, and games to go on with."""
