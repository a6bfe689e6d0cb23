"""The calculators: the equity of any hand or range against any other, and of tournament stacks by ICM."""
