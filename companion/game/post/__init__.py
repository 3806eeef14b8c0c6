"""Dispatches: writing them, their ride, what the umpire does to them, and their delivery."""
