"""The arithmetic under tweens and particles. Importing it loads no pygame."""
