"""What the readers share: amounts, games and times as sites write them, and the matching of lines."""
