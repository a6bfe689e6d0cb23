"""Pages for study away from the table: the equity calculator."""
