"""Reading a game's files and keeping a player's. Nothing here knows what they hold."""
