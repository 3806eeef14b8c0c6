"""A game's past: its turns, whole or as one seat knew them, and the exports that are made of them."""
