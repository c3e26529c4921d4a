"""Settings, high scores and whole worlds, as versioned JSON in the player's data folder."""
