"""Games saved under a name, and as files."""
