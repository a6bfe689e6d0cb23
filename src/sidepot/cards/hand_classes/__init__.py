"""What a hand is, as a player would say it: made hands, draws and percentiles."""
