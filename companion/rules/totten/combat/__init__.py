"""Close combat: Tables S and T."""
