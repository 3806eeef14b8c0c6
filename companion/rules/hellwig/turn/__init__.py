"""The set-up, and a side's turn: what it may hold, and how it is carried out."""
