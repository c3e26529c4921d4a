"""Tools for making a game: the inspector, the trace that it shares with tests, and reloading."""
