"""What a player may hold: a weighted range, and the tracker that narrows it by Bayes' rule."""
