"""What `companion rule hellwig` answers, each on a position that its arguments describe."""
