"""Gunfire, from the paper target to the fall of each shell."""
