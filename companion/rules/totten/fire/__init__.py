"""Distant fire: Tables M to R."""
