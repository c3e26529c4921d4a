"""The rules. Each is a function `(world, dt)` that a test can run alone."""
