"""Conducting the game by Table I: orders, the steps of a turn, the clock and the verdict."""
