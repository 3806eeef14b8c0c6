"""The commands that every game has, and what a command comes to."""
