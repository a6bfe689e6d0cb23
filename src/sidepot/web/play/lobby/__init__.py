"""The pages before the table: home, choosing a game, the rules."""
