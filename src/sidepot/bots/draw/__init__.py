"""The five-card draw personas, who read faces."""
