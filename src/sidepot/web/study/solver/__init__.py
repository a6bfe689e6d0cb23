"""The solver's pages: setting up a spot, solving it in the background, walking the tree and playing it."""
