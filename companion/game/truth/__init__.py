"""The events, and the state that they make."""
