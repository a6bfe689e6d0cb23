"""The pages around a tournament. Its tables' pages are those of `friends`."""
