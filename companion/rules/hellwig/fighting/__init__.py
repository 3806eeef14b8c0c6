"""Fire and a piece's other actions, and the fortresses and supplies that are fought for."""
