"""A tournament of one table or many. Like a live table it is pure: time, decks and bots' choices are arguments."""
