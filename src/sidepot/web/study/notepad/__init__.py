"""Every hand that a person has played or imported, and their notes."""
