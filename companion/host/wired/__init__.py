"""The serial devices and the panel, and the two boards, wired to the game."""
