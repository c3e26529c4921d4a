"""Scenes, the running game, its window and its loop."""
