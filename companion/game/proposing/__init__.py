"""From what the sensors saw to proposals and chores, and the commands that confirm them."""
