"""The arithmetic under timers, animations, tweens and particles."""
