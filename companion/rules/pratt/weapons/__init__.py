"""The other weapons: torpedoes, mines, smoke and aircraft."""
