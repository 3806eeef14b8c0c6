"""The one exit: each seat's view."""
