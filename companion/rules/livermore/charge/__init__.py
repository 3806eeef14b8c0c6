"""Tables VII to IX: the charge, the melee, the rout and the pursuit."""
