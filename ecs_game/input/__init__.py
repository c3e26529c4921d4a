"""Named actions and the keys that they are bound to. Nothing here imports pygame."""
