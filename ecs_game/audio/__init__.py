"""What should be heard, as plain data. `runtime.window.speaker` plays it."""
