"""A whole heads-up game, made small enough to solve: like hands share a bucket, and bets come in a few sizes."""
