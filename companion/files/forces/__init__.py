"""Forces from a spreadsheet."""
