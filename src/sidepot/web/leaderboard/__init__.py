"""Who is winning."""
