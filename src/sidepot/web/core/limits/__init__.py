"""What one visitor may take of the room: in size, in rate, in work, and in how long a guest is kept."""
