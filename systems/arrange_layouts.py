"""Rows, columns and anchors. Sizes come from fields alone: a font or an image may measure otherwise elsewhere."""

import math
import unicodedata
from typing import NamedTuple

from ecs_game import Camera, Window, World
from ecs_game.components import Column, Label, Position, ProgressBar, Renderable, Row, ScreenAnchor
from ecs_game.core.after_setup import also_after_setup
from ecs_game.core.internals import screen_size_of
from ecs_game.core.look import pair_of

from .queries.buttons import size_of

_SHARES = {"left": 0.0, "center": 0.5, "right": 1.0}
# In shares of a label's size: a line's height, and a generous width for a letter and for one of Chinese or Japanese.
_LINE, _LETTER, _WIDE_LETTER = 1.25, 0.6, 1.0


class Extent(NamedTuple):
    """The room that an entity takes. `left` and `top` lead from its `Position` to the corner."""

    left: float
    top: float
    width: float
    height: float


def arrange_layouts(world: World, dt: float) -> None:
    """Set the `Position` of each entity that has a `ScreenAnchor`, or is in a `Row` or a `Column`."""
    layout = LayoutPass(world)
    for entity, anchor in world.query(ScreenAnchor):
        layout.anchor(entity, anchor)
    for entity in layout.lines:
        layout.extent(entity)  # which refuses a ring, where none is outermost
        if entity not in layout.owners:
            layout.place_members(entity)


also_after_setup(arrange_layouts)


class LayoutPass:
    """One pass over a world. It measures from the inside out, and places from the outside in."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.lines: dict[int, Row | Column] = {}
        self.members: dict[int, list[int]] = {}
        self.owners: dict[int, int] = {}
        self.extents: dict[int, Extent | None] = {}  # None while it is being measured
        for entity, line in (*world.query(Row), *world.query(Column)):
            if entity in self.lines:
                raise ValueError(f"Entity {entity} has a Row and a Column. Give each an entity of its own.")
            self.lines[entity], self.members[entity] = line, [*filter(world.alive, line.entities)]
            for member in self.members[entity]:
                if member in self.owners or world.has(member, ScreenAnchor):
                    other = f"entity {self.owners[member]}" if member in self.owners else "its ScreenAnchor"
                    raise ValueError(f"Entity {member} is placed by both entity {entity} and {other}. Keep only one.")
                self.owners[member] = entity

    def anchor(self, entity: int, anchor: ScreenAnchor) -> None:
        (width, height), (side, end), extent = _screen_size(self.world), anchor.margin, self.extent(entity)
        down = 0 if "top" in anchor.edge else 1 if "bottom" in anchor.edge else 0.5
        left = side + (width - 2 * side - extent.width) * _across(anchor)
        self.put(entity, left, end + (height - 2 * end - extent.height) * down)

    def place_members(self, entity: int) -> None:
        line, (width, height) = self.lines[entity], self.span(entity)
        if (middle := self.world.try_get(entity, Position)) is None:
            kind = type(line).__name__
            raise ValueError(f"Entity {entity} has a {kind} but no place. Add a Position or a ScreenAnchor.")
        left, top = middle.x - width / 2, middle.y - height / 2
        for member in self.members[entity]:
            extent = self.extent(member)
            if isinstance(line, Row):
                self.put(member, left, middle.y - extent.height / 2)
                left += extent.width + line.gap
            else:
                self.put(member, left + (width - extent.width) * _SHARES[line.align], top)
                top += extent.height + line.gap
            if member in self.lines:
                self.place_members(member)

    def put(self, entity: int, left: float, top: float) -> None:
        extent, position = self.extent(entity), self.world.try_get(entity, Position)
        if position is None:
            self.world.add(entity, position := Position())
        position.x, position.y = left - extent.left, top - extent.top

    def extent(self, entity: int) -> Extent:
        if entity not in self.extents:
            self.extents[entity] = None
            self.extents[entity] = self.measure(entity)
        if (extent := self.extents[entity]) is None:
            raise ValueError(f"Entity {entity} is inside its own Row or Column. Take it out of the list.")
        return extent

    def span(self, entity: int) -> tuple[float, float]:
        """The width and height of a line's members together."""
        line, extents = self.lines[entity], [self.extent(member) for member in self.members[entity]]
        length, breadth = -line.gap if extents else 0.0, 0.0
        for _, _, width, height in extents:
            along, across = (width, height) if isinstance(line, Row) else (height, width)
            length, breadth = length + along + line.gap, max(breadth, across)
        return (length, breadth) if isinstance(line, Row) else (breadth, length)

    def measure(self, entity: int) -> Extent:
        span = self.span(entity) if entity in self.lines else None
        if (look := self.world.try_get(entity, Renderable)) is not None:
            return _extent_of_shape(entity, look)
        if span is not None:
            return _around((0.5, 0.5), *span)
        if (bar := self.world.try_get(entity, ProgressBar)) is not None:
            return Extent(bar.offset[0] - bar.size[0] / 2, bar.offset[1] - bar.size[1] / 2, *bar.size)
        if (label := self.world.try_get(entity, Label)) is not None:
            anchor = (self.side_of(entity), 0.5)
            if label.anchor != anchor:  # then the edge that is in line is exact, though the width is a guess
                label.anchor = anchor
            return _around(anchor, *_guess_size(label))
        return Extent(0, 0, 0, 0)

    def side_of(self, entity: int) -> float:
        """Which of its sides is in line with something: 0 is the left, and 1 the right."""
        if entity not in self.owners:
            return _across(self.world.get(entity, ScreenAnchor))
        line = self.lines[self.owners[entity]]
        return _SHARES[line.align] if isinstance(line, Column) else 0.0


def _across(anchor: ScreenAnchor) -> float:
    return 0.0 if "left" in anchor.edge else 1.0 if "right" in anchor.edge else 0.5


def _screen_size(world: World) -> tuple[int, int]:
    return screen_size_of(world) or (world.try_resource(Camera) or Window()).size


def _around(anchor: tuple[float, float], width: float, height: float) -> Extent:
    return Extent(-anchor[0] * width, -anchor[1] * height, width, height)


def _extent_of_shape(entity: int, look: Renderable) -> Extent:
    if look.points and look.image is None:
        across, down = pair_of(look.scale, "scale")
        xs, ys = [x * across for x, _ in look.points], [y * down for _, y in look.points]
        return Extent(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))
    if look.size is None and look.radius is None:
        raise ValueError(f"Entity {entity} cannot be arranged without a size. Give its Renderable size=.")
    return _around(look.anchor, *size_of(look))


def _guess_size(label: Label) -> tuple[float, float]:
    widths = [label.size * sum(map(_width_of_letter, line)) for line in str(label.text).split("\n")]
    lines = sum(max(math.ceil(width / label.width), 1) for width in widths) if label.width else len(widths)
    return label.width or round(max(widths)), lines * round(label.size * _LINE)


def _width_of_letter(letter: str) -> float:
    return _WIDE_LETTER if unicodedata.east_asian_width(letter) in "WF" else _LETTER
