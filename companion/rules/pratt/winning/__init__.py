"""How a battle or a campaign is decided."""
