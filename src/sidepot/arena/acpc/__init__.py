"""The Annual Computer Poker Competition's protocol, version 2.0.0, from both ends."""
