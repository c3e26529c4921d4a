"""A game in a real window: the loop, the display, and the devices that it hears and plays through."""
