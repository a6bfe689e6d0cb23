"""What lies under a table that several people watch: sockets, clocks, and a time that stops while the room is down."""
