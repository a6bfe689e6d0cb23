"""`pro`'s card abstraction: like hands in a few dozen buckets."""
