"""A whole room in one file, which any kind of database and any later release can take back."""
