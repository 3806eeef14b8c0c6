"""The heights of the ground, from contours or from a picture."""
