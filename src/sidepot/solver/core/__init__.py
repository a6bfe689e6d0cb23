"""What every solver is built from: the betting tree, bet sizes, boards and CFR."""
