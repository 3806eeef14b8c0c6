"""Automatic backups, the snapshot, and the mending of a damaged log."""
