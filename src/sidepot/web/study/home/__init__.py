"""The Study front page, and the frame and tabs that all its pages share."""
