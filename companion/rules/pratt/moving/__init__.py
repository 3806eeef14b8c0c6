"""The move: its timed phases, and what ships do in them besides fight."""
