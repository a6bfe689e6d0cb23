"""Read by the settings and the server too, so it imports nothing."""

LARGEST_FILE = 32 * 2**20  # bytes: the most that an import takes, and so the most in one part of an export
