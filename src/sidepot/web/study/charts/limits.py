"""What one person, and the whole room, may ask of the charts."""

MOST_WAITING = 2  # of one person's tables
MOST_WAITING_IN_ROOM = 10
MOST_WAITING_AT_ADDRESS = 5  # for guests, who cost nothing to make
MOST_KEPT = 100  # in the database
MOST_LOADED = 3  # in a server's memory, beside those that ship
LINE_SECONDS = 4  # of the processor, after which a request solves no more of its line
LONGEST_FIELD = 200
