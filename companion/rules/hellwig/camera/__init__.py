"""From a picture of the real board to a proposed turn."""
