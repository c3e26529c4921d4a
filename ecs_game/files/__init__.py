"""Reading a game's files, naming parts of its images, and keeping a player's files."""
