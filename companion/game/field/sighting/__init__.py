"""The geometry behind `sight`: lines over the ground and through cover, for many units at once."""
