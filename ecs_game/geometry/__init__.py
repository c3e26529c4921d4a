"""Vectors and shapes, which need no world. Units are pixels, with y down. Shapes that only touch do not overlap."""

from .polygons import Capsule, Chain, Polygon
from .relations import contact, contains, intersection, overlaps
from .shapes import Box, Circle, Contact, Point, Side, Vector

__all__ = [
    "Box",
    "Capsule",
    "Chain",
    "Circle",
    "Contact",
    "Point",
    "Polygon",
    "Side",
    "Vector",
    "contact",
    "contains",
    "intersection",
    "overlaps",
]
