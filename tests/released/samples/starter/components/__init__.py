"""Data only: what entities are, and what the game remembers."""
