"""A table of several people, as a pure reducer over commands, with the time as an argument. Start at `reducer.py`."""
