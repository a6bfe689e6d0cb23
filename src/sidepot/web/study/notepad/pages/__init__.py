"""The notepad's pages: its hands, and the opponents in them."""
