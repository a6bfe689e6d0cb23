"""The coach's verdict. A decision is measured twice: by sound play, and against the bots in the seats."""
