"""The ground and the troops on it: places, terrain, heights, sight, and the tree of units."""
