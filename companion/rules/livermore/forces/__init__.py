"""The troops: their record, what befalls them, and how the table and the reports show it."""
