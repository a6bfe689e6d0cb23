"""What a player keeps getting wrong: the kinds of mistake, and leaks by situation."""
