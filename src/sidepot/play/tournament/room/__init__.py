"""A tournament as a room runs it: with people at live tables, and the other tables played out of sight."""
