"""The coach's verdict. A decision is measured twice: by sound play (`measure.py`), and against the bots in the seats."""
