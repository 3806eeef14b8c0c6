"""Procedures: their arguments, tables, working and chances, in play and by themselves."""
