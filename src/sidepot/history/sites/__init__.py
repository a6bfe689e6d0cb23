"""Readers for poker sites' own hand histories."""
