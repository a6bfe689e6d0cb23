"""Running the room: start-up, the HTTP server, the database's connection, backups and the admin."""
