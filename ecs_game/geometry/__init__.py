"""Boxes and circles, usable without a world. Pixels, y down. Shapes that only touch do not overlap."""

from .relations import contact, contains, intersection, overlaps
from .shapes import Box, Circle, Contact, Point, Side, Vector

__all__ = ["Box", "Circle", "Contact", "Point", "Side", "Vector", "contact", "contains", "intersection", "overlaps"]
