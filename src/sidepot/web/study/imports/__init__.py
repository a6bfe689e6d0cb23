"""Hands from elsewhere: uploads, read in the background into the notepad."""
