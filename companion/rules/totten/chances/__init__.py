"""Odds, and the questions that are put to the dice at them: Tables I to L."""
