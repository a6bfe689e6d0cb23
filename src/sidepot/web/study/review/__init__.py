"""The coach in the browser: the meter, hints, and the review of a hand or a game."""
