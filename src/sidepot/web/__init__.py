"""The poker room in a browser, and its JSON API."""
