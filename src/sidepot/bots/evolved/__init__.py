"""Evolved species."""

from sidepot.bots.evolved.species import Hunter, Maniac, Rock, Species, Station

SPECIES: tuple[type[Species], ...] = (Rock, Hunter, Station, Maniac)
