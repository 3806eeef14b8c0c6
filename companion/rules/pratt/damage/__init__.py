"""The two wall charts, and the writing of a hit on a sheet."""
