"""Digitising a past game: pictures are gathered into an album, read, corrected, and written as a game."""
