"""What one person, and the whole room, may ask for. Memory and time are the solver's settings."""

SIZES = (25, 50, 100, 200)  # flops, as the form offers them
MOST_FLOPS = 200
MOST_SOLVING = 2  # of one person's reports
MOST_SOLVING_IN_ROOM = 10
MOST_KEPT = 30
MOST_KEPT_BY_GUESTS = 300  # at one address
