"""First stage: where the map lies in a frame."""
