"""Games in progress: their storage, their page and their API."""
