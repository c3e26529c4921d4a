"""Characters: bodies that run and jump. The solver knows nothing of them."""
