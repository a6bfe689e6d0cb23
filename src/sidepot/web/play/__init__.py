"""Apps for playing: the lobby, the table, friends, tournaments, saves, ranked games and the rules."""
