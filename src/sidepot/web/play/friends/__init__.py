"""Play with friends: a live table behind a link. The table itself is `sidepot.play.live`."""
