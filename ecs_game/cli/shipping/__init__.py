"""Turning a game into a folder that runs with no Python installed."""
