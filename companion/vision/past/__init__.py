"""Photographs and video of a game that is over: taken anyhow, and perhaps with no scan of the map."""
