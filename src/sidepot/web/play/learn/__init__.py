"""The rules, and a demo hand."""
