"""A tracker's reports on a person's hands: results, statistics, starting hands and sessions, under one filter."""
