"""Apps for studying: one's hands and progress, imports, reviews, drills, the solver and the calculator."""
