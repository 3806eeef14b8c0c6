"""Marches, slopes and works: Tables C to G."""
