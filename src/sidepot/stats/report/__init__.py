"""A tracker's reports: the facts of each hand, and filters, results and statistics over many of them."""
