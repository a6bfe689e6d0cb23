"""What one person, and the whole room, may ask of the solver. Memory, time and storage are the host's settings."""

MOST_WAITING = 2  # of one person's solves
MOST_WAITING_IN_ROOM = 20
MOST_KEPT = 30
OWN_SHARE = 0.25  # of the room's storage
ADDRESS_SHARE = 0.5  # of the room's storage and waiting places, for the guests at one address
MOST_LOADED = 8  # solutions in a server's memory
LONGEST_NAME = 80
LONGEST_RANGE = 20_000  # characters: room for a weight on every holding
LONGEST_SIZES = 1000
MOST_LOCKS = 20
MOST_LATER_NODES = 1000  # in a quick solution's turn or river, which is solved while a request waits
