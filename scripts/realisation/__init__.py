"""The parts of `fit-realisation`."""
