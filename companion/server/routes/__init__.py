"""The routes, a module for each blueprint."""
