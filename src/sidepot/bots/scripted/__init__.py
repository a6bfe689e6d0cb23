"""Opponents that follow a chart or a simple rule."""
