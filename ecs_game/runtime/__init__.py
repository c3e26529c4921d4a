"""Scenes, the game that stacks them, and the parts of a run. Only `window` needs a display."""
