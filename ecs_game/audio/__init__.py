"""Sound. What should be heard is plain data, and only `speaker` imports pygame."""
