"""The board, its ground, and the pieces that stand on it."""
