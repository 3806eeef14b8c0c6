"""Marches and strikes, of a piece or of a corps."""
