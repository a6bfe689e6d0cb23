"""Variance reduction in the manner of AIVAT (Burch and others, 2018): a result with the cards' luck taken out."""
