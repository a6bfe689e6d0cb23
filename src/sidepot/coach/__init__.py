"""The coach: what opponents hold, what each choice is worth, and why."""
