"""What is kept on disk: a game's folder and its log, the home folder, albums, and backups of them."""
