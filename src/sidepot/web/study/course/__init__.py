"""The course: its pages, who has passed what, the one next step, and the rating on Progress."""
