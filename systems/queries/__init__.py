"""Questions that a system asks of the world. None of them is a system."""
