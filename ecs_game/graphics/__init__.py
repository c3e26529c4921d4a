"""Drawing. `look`, `canvas` and `sprites` load no pygame until something is drawn."""
