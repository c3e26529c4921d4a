"""Boxes and circles, usable without a world. Pixels, y down. Shapes that only touch do not overlap."""

from .relations import contact, contains, intersection, overlaps
from .shapes import Box, Circle, Contact, Side, Vector

__all__ = ["Box", "Circle", "Contact", "Side", "Vector", "contact", "contains", "intersection", "overlaps"]
