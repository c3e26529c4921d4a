"""Tile layers, drawn as a few large patches."""
