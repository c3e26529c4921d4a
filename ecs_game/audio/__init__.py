"""What should be heard, as plain data. `window.speaker` plays it."""
