"""Apps for playing: the lobby, the table, saves, ranked games and the rules."""
