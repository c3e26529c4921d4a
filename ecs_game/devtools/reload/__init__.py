"""`--watch`: bringing edits into a running game."""
