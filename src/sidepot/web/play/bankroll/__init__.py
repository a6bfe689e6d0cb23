"""Play chips: the ledger, ranked games, refills and the shop."""
