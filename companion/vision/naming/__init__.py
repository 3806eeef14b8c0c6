"""Last stage: which expected block each find is."""
