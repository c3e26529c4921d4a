"""Scenes, and the running game that stacks them. It needs no window."""
