"""One run from start to finish: with a window or without, its tools, and its report."""
