"""Study → Charts: sound play before the flop, for any table and any line."""
