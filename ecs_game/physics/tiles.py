"""One tile layer as the physics sees it: static bodies, made when something comes near their cells."""

from math import floor, sqrt
from typing import Any, Final, final

from mypy_extensions import i64

from ..core.fields import MutableVector
from ..maps.cells import CHUNK, codes_in
from ..maps.layer import sides_of
from .body import Body, Piece

Window = tuple[int, int, int, int]  # the first column and row, and the last

MOST_CELLS: Final = 16_384  # of a layer that keep their bodies; one more, and all are forgotten
FEW_CHUNKS: Final = 16  # looking up this many is quicker than working out where the map ends
PART_PRIME: Final = 2**59 - 55  # a part, added to the key of two entities, still fits a machine word
PART_FACTOR: Final = 0x4F1BBCDCBFA53E1


@final
class Tiles:
    """A layer as it was at one moment. An edit makes a new one, so nothing here can be out of date."""

    def __init__(self, entity: int, position: MutableVector, layer: Any, former: "Tiles | None") -> None:
        self.entity = entity
        self.source = source_of(position, layer)
        self.cells: Any = layer.cells
        self.chunks: Any = layer.cells.chunks
        self.palette: Any = layer.cells.palette
        width, height = sides_of(layer.tile_size)
        self.width = float(width)
        self.height = float(height)
        self.model = Body(entity, position)  # checks the layer's settings, and holds them
        self.model.check_vectors()
        self.model.read_surface(layer, "TileLayer")
        self.bodies: dict[tuple[int, int], list[Body]] = {}
        self.extent: Window | None = None
        self.shapes: list[Any] = []  # by code
        self.overhang = 0.0  # how far any shape sticks out of its cell
        self.collides = False
        same_size = former is not None and former.width == self.width and former.height == self.height
        if former is not None and same_size and former.palette is self.palette:
            self.shapes, self.overhang, self.collides = former.shapes, former.overhang, former.collides
        else:
            self.read_palette()

    def read_palette(self) -> None:
        for tile in self.palette:
            shapes = () if tile is None else tile._shapes_in(self.width, self.height)
            self.shapes.append(shapes)
            for shape in shapes:
                self.collides = True
                beyond = max(shape.left + shape.width - self.width, shape.top + shape.height - self.height)
                self.overhang = max(self.overhang, float(max(beyond, -shape.left, -shape.top)))

    def is_current(self, position: MutableVector, layer: Any) -> bool:
        return layer.cells is self.cells and source_of(position, layer) == self.source

    def window(self, left: float, top: float, right: float, bottom: float) -> Window:
        """The cells whose shapes may reach a box. A large window is cut down to the map."""
        x, y, reach = self.model.x, self.model.y, self.overhang + 1e-6
        first_column, last_column = floor((left - x - reach) / self.width), floor((right - x + reach) / self.width)
        first_row, last_row = floor((top - y - reach) / self.height), floor((bottom - y + reach) / self.height)
        if chunks_under((first_column, first_row, last_column, last_row)) <= FEW_CHUNKS:
            return first_column, first_row, last_column, last_row
        extent = self.extent
        if extent is None:
            columns, rows = self.cells.extent()
            extent = self.extent = (columns.start, rows.start, columns.stop - 1, rows.stop - 1)
        return shared((first_column, first_row, last_column, last_row), extent)

    def places(self, window: Window, most: int) -> list[tuple[int, int]]:
        """The chunks in a window that hold tiles, or the first `most` of them."""
        left, top, right, bottom = window[0] // CHUNK, window[1] // CHUNK, window[2] // CHUNK, window[3] // CHUNK
        found: list[tuple[int, int]] = []
        if chunks_under(window) > FEW_CHUNKS + len(self.chunks):
            found = [place for place in self.chunks if left <= place[0] <= right and top <= place[1] <= bottom]
            return sorted(found)
        for across in range(left, right + 1):
            for down in range(top, bottom + 1):
                if (across, down) in self.chunks:
                    found.append((across, down))
                    if len(found) == most:
                        return found
        return found

    def search(self, left: float, top: float, right: float, bottom: float, found: list[Body]) -> None:
        """Add to `found` each body whose box overlaps this one."""
        window = self.window(left, top, right, bottom)
        for place in self.places(window, -1):
            for body in self.in_chunk(place, window):
                if body.box_overlaps(left, top, right, bottom):
                    found.append(body)

    def in_chunk(self, place: tuple[int, int], window: Window) -> list[Body]:
        found: list[Body] = []
        for column, row, code in self.cells_in(place, window):
            found += self.in_cell(column, row, code)
        return found

    def cells_in(self, place: tuple[int, int], window: Window) -> list[tuple[int, int, int]]:
        """The column, row and code of each cell of a chunk that is in a window and has shapes."""
        start, top = place[0] * CHUNK, place[1] * CHUNK
        first_column, first_row, last_column, last_row = shared(
            window, (start, top, start + CHUNK - 1, top + CHUNK - 1)
        )
        codes = codes_in(self.chunks[place])
        found: list[tuple[int, int, int]] = []
        for row in range(first_row, last_row + 1):
            for column in range(first_column, last_column + 1):
                code = codes[(row - top) * CHUNK + column - start]
                if self.shapes[code]:
                    found.append((column, row, code))
        return found

    def at(self, column: int, row: int) -> list[Body]:
        place = (column // CHUNK, row // CHUNK)
        return self.in_chunk(place, (column, row, column, row)) if place in self.chunks else []

    def in_cell(self, column: int, row: int, code: int) -> list[Body]:
        bodies = self.bodies.get((column, row))
        if bodies is None:
            if len(self.bodies) >= MOST_CELLS:
                self.bodies = {}
            bodies = [self.body_of(column, row, code, number) for number in range(len(self.shapes[code]))]
            self.bodies[column, row] = bodies
        return bodies

    def body_of(self, column: int, row: int, code: int, number: int) -> Body:
        shape, model = self.shapes[code][number], self.model
        half_width, half_height = float(shape.width) / 2.0, float(shape.height) / 2.0
        x = model.x + column * self.width + float(shape.left) + half_width
        y = model.y + row * self.height + float(shape.top) + half_height
        body = Body(self.entity, MutableVector(x, y))
        body.layer, body.mask, body.bounce, body.friction = model.layer, model.mask, model.bounce, model.friction
        body.sensor, body.one_way = bool(shape.sensor), bool(shape.one_way)
        body.part = part_of(column, row, code, number)
        piece = body.piece = Piece(column, row, self.palette[code])
        if shape.kind == "circle" and not body.one_way:
            body.radius = half_width
        else:
            body.half_width, body.half_height = half_width, half_height
        if shape.kind == "ramp" and shape.slope[0] != shape.slope[1] and half_width * half_height > 0.0:
            left, right = float(shape.slope[0]), float(shape.slope[1])
            rise = (right - left) * half_height
            length = sqrt(rise * rise + half_width * half_width)
            body.is_ramp = True
            piece.slope_x = -rise / length
            piece.slope_y = (half_width if shape.ceiling else -half_width) / length
            piece.offset = (left + right - 1.0) * half_height * half_width / length
        body.fit_box()
        return body


def source_of(position: MutableVector, layer: Any) -> object:
    return (position.x, position.y, layer.tile_size, layer.layer, layer.mask, layer.bounce, layer.friction)


def part_of(column: int, row: int, code: int, number: int) -> i64:
    """A name for one shape of one tile in one cell, never 0. Two of them are alike once in 2**59."""
    part = 1
    for term in (column, row, code, number):
        part = (part + term) * PART_FACTOR % PART_PRIME
    return part + 1


def chunks_under(window: Window) -> int:
    return max(window[2] // CHUNK - window[0] // CHUNK + 1, 0) * max(window[3] // CHUNK - window[1] // CHUNK + 1, 0)


def shared(a: Window, b: Window) -> Window:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])
