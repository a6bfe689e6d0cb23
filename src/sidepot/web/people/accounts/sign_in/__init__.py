"""The way in and out: its pages, and the throttle that slows down guessing."""
