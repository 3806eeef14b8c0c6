"""Conducting the game by Table A."""
