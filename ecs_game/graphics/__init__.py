"""Drawing. `look`, `camera`, `canvas` and `sprites` load no pygame until something is drawn."""
