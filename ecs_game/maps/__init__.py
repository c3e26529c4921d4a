"""Tile maps as data, and their readers. Nothing here loads pygame."""
