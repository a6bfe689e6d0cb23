"""Running the room: its key, its restarts, and the admin."""
