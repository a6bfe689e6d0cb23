"""What a person may ask the solver for, and where such an order comes from."""
