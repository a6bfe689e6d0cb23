"""Who is playing. A guest is a user too, so that their games stay theirs."""
