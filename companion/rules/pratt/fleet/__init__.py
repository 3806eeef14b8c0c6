"""What a ship is: her particulars, her value, and the sheet that says what she can still do."""
