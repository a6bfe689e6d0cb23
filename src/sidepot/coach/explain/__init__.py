"""The coach's reasons, in words."""
