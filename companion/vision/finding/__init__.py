"""Third stage: the kit's faces, fitted wherever the two differ."""
