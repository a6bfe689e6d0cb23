"""The parts of `fit-later-streets`."""
