"""Running the room: start-up, the environment, the data folder, faults, backups and the admin."""
