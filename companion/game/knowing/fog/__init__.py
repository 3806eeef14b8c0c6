"""Who is where, and what each commander can see and hear from there."""
