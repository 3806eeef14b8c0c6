"""The pieces: their record, what befalls them, and what the map says of them."""
