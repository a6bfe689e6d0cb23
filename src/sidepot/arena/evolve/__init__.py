"""Breeds neural agents by a genetic algorithm."""
