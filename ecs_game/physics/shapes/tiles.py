"""One tile layer as the physics sees it: static shapes, made when something comes near their cells."""

from collections.abc import Iterator
from math import sqrt
from typing import Any, Final, final

from librt.vecs import append, vec
from mypy_extensions import i32, i64

from ...core.fields import MutableVector, watch
from ...geometry.hulls import Hull
from ...geometry.polygons import Chain, Polygon, pieces_of
from ...maps.cells import CHUNK, Cells, codes_in
from ...maps.layer import TileGrid, sides_of
from ...maps.tile import TileShape, outlines_of
from ..body import Body, Shape
from ..keys import KeyTable, tag_of
from ..packed import AABB, boxes_overlap, zeros_i64
from ..tolerances import CONTACT_MARGIN
from .colliders import checked_flags, checked_number
from .outlines import Cell, Slope

Window = tuple[i64, i64, i64, i64]  # the first column and row, and the last

SIDE: Final[i64] = 32  # cells along a chunk's side
SHIFT: Final[i64] = 5
assert SIDE == CHUNK == 1 << SHIFT

MOST_CELLS: Final = 16_384  # of a layer that keep their shapes; one more, and all are forgotten
MOST_EMPTY_CHUNKS: Final = 4096  # that a layer remembers having looked at
FEW_CHUNKS: Final[i64] = 16  # looking up this many is quicker than going through all of the map's
FARTHEST_CELL: Final = 2.0**34  # so that a chunk's two numbers fit one machine word


@final
class Chunk:
    """A square of cells. Each has a code into the palette, or 0 if it has no shapes. An empty square has no codes."""

    def __init__(self, across: i64, down: i64, source: bytes, collides: vec[bool]) -> None:
        self.across = across
        self.down = down
        self.source = source
        self.codes = vec[i32]([code if collides[code] else 0 for code in codes_in(source)] if source else [])
        self.rows = zeros_i64(SIDE)  # a bit for each cell that has shapes
        for place in range(len(self.codes)):
            self.rows[place >> SHIFT] |= i64(self.codes[place] != 0) << (place & (SIDE - 1))
        self.shapes: list[Shape | None] = []  # by cell, the first of its shapes. Empty until one is made.


@final
class Tiles:
    """A layer as it was at one moment. An edit makes a new one, which takes over what is still true."""

    def __init__(self, entity: i64, position: MutableVector, layer: TileGrid, former: "Tiles | None") -> None:
        self.entity = entity
        self.position = position
        self.layer = layer
        self.x, self.y = position.x, position.y
        self.cells: Cells = layer.cells
        width, height = sides_of(layer.tile_size)
        self.width, self.height = float(width), float(height)
        Body(entity, position).check_vectors()
        body = Body(entity, MutableVector())  # a tile's offset is its place in the world
        self.model = Shape(body)  # holds the layer's settings
        settings: Any = layer  # unchecked so far
        self.model.bounce = checked_number(body, settings.bounce, "TileLayer.bounce")
        self.model.friction = checked_number(body, settings.friction, "TileLayer.friction")
        self.model.layer = checked_flags(body, settings.layer, "TileLayer.layer")
        self.model.mask = checked_flags(body, settings.mask, "TileLayer.mask")
        self.revision = watch(layer)
        self.outlines: list[tuple[TileShape, ...]] = []  # by code
        self.collides = vec[bool]()  # by code
        self.overhang = 0.0  # how far any shape sticks out of its cell
        self.chunks = vec[Chunk]()  # those that have been looked at
        self.chunk_numbers = KeyTable()
        self.cells_kept: i64 = 0
        self.extent: Window = (0, 0, -1, -1)
        self.bounds: AABB = (0.0, 0.0, 0.0, 0.0)  # round all of its shapes
        same_size = former is not None and former.width == self.width and former.height == self.height
        if former is not None and same_size and former.cells.palette is self.cells.palette:
            self.outlines, self.collides, self.overhang = former.outlines, former.collides, former.overhang
        else:
            self.read_palette()
        if True in self.collides:
            self.measure()
            if former is not None and self.is_laid_like(former):
                self.take_chunks_of(former)

    def read_palette(self) -> None:
        for tile in self.cells.palette:
            outlines = () if tile is None else outlines_of(tile, self.width, self.height)
            self.outlines.append(outlines)
            for each in outlines:
                beyond = max(each.left + each.width - self.width, each.top + each.height - self.height)
                self.overhang = max(self.overhang, float(max(beyond, -each.left, -each.top)))
        self.collides = vec[bool]([len(outlines) > 0 for outlines in self.outlines])

    def measure(self) -> None:
        columns, rows = self.cells.extent()
        first_column, last_column = cell_number(float(columns.start)), cell_number(float(columns.stop - 1))
        self.extent = first_column, cell_number(float(rows.start)), last_column, cell_number(float(rows.stop - 1))
        self.bounds = self.box_of(self.extent)

    def has_shapes(self) -> bool:
        return self.extent[0] <= self.extent[2]

    def is_laid_like(self, other: "Tiles") -> bool:
        """Whether a code in a cell gives the same shapes in both."""
        mine, theirs, known = self.model, other.model, len(other.outlines)
        return (
            (self.x, self.y, self.width, self.height) == (other.x, other.y, other.width, other.height)
            and (mine.layer, mine.mask) == (theirs.layer, theirs.mask)
            and (mine.bounce, mine.friction) == (theirs.bounce, theirs.friction)
            and (self.outlines is other.outlines or self.cells.palette[:known] == other.cells.palette)
        )

    def take_chunks_of(self, former: "Tiles") -> None:
        self.cells_kept = former.cells_kept
        for chunk in former.chunks:
            if self.cells.chunks.get((int(chunk.across), int(chunk.down))) is chunk.source:
                self.keep(chunk)

    def keep(self, chunk: Chunk) -> None:
        self.chunk_numbers.add(chunk_key(chunk.across, chunk.down))
        self.chunks = append(self.chunks, chunk)

    def is_current(self) -> bool:
        return self.revision == watch(self.layer) and self.position.x == self.x and self.position.y == self.y

    def changes_since(self, former: "Tiles") -> list[AABB]:
        """Boxes round all that differs."""
        if not self.is_laid_like(former):
            return [former.bounds, self.bounds]
        mine, theirs = self.cells.chunks, former.cells.chunks
        places = [place for place in mine.keys() | theirs.keys() if mine.get(place) is not theirs.get(place)]
        return [self.box_of(window_of_chunk(across, down)) for across, down in places]

    def box_of(self, window: Window) -> AABB:
        x, y, reach = self.x, self.y, self.overhang + 1.0
        left, top = x + float(window[0]) * self.width, y + float(window[1]) * self.height
        right, bottom = x + float(window[2] + 1) * self.width, y + float(window[3] + 1) * self.height
        return left - reach, top - reach, right + reach, bottom + reach

    def window(self, box: AABB) -> Window:
        """The cells of the map whose shapes may reach a box."""
        x, y, reach = self.x, self.y, self.overhang + 1e-6
        return (
            max(cell_number((box[0] - x - reach) / self.width), self.extent[0]),
            max(cell_number((box[1] - y - reach) / self.height), self.extent[1]),
            min(cell_number((box[2] - x + reach) / self.width), self.extent[2]),
            min(cell_number((box[3] - y + reach) / self.height), self.extent[3]),
        )

    def chunk_at(self, across: i64, down: i64) -> Chunk:
        number = self.chunk_numbers.number_of(chunk_key(across, down))
        if number >= 0:
            return self.chunks[number]
        chunk = Chunk(across, down, self.cells.chunks.get((int(across), int(down)), b""), self.collides)
        if len(chunk.codes) or len(self.chunks) < MOST_EMPTY_CHUNKS + len(self.cells.chunks):
            self.keep(chunk)
        return chunk

    def is_clear(self, box: AABB) -> bool:
        """A quick test for a small box. False only means that the cells have to be searched."""
        left, top, right, bottom = self.window(box)
        if (left ^ right | top ^ bottom) >> SHIFT != 0 or not (0 <= bottom - top <= 1 and left <= right):
            return False
        rows = self.chunk_at(left >> SHIFT, top >> SHIFT).rows
        columns = ((i64(2) << (right - left)) - 1) << (left & (SIDE - 1))
        return (rows[top & (SIDE - 1)] | rows[bottom & (SIDE - 1)]) & columns == 0

    def places(self, window: Window, most: i64) -> list[tuple[int, int]]:
        """The chunks in a window that hold tiles, or the first `most` of them."""
        left, top, right, bottom = window[0] >> SHIFT, window[1] >> SHIFT, window[2] >> SHIFT, window[3] >> SHIFT
        found: list[tuple[int, int]] = []
        if window[0] > window[2] or window[1] > window[3]:
            return found
        if float(right - left + 1) * float(bottom - top + 1) > float(FEW_CHUNKS + len(self.cells.chunks)):
            return sorted([at for at in self.cells.chunks if left <= at[0] <= right and top <= at[1] <= bottom])
        for across in range(left, right + 1):
            for down in range(top, bottom + 1):
                if (int(across), int(down)) in self.cells.chunks:
                    found.append((int(across), int(down)))
                    if len(found) == most:
                        return found
        return found

    def search(self, box: AABB, found: list[Shape]) -> None:
        """Add to `found` each shape whose box overlaps this one."""
        window = self.window(box)
        if window[2] - window[0] >= SIDE or window[3] - window[1] >= SIDE:
            for place in self.places(window, -1):
                self.search_chunk(place[0], place[1], window, box, found)
        elif window[0] <= window[2] and window[1] <= window[3]:
            for across in range(window[0] >> SHIFT, (window[2] >> SHIFT) + 1):
                for down in range(window[1] >> SHIFT, (window[3] >> SHIFT) + 1):
                    self.search_chunk(across, down, window, box, found)

    def search_chunk(self, across: i64, down: i64, window: Window, box: AABB, found: list[Shape]) -> None:
        chunk = self.chunk_at(across, down)
        if not len(chunk.codes):
            return
        start, top = across * SIDE, down * SIDE
        for row in range(max(window[1], top), min(window[3] + 1, top + SIDE)):
            for column in range(max(window[0], start), min(window[2] + 1, start + SIDE)):
                if chunk.codes[(row - top) * SIDE + column - start] != 0:
                    shape = self.in_cell(chunk, column, row)
                    while shape is not None:
                        if boxes_overlap(shape.box_at(shape.offset_x, shape.offset_y, CONTACT_MARGIN), box):
                            found.append(shape)
                        shape = shape.next

    def outlines_in(self, box: AABB) -> Iterator[tuple[int, int, TileShape]]:
        """The column, the row and each outline of the cells that may reach a box. No shape is made."""
        window = self.window(box)
        for across, down in self.places(window, -1):
            codes, cells = codes_in(self.cells.chunks[across, down]), window_of_chunk(across, down)
            for row in range(int(max(window[1], cells[1])), int(min(window[3], cells[3])) + 1):
                for column in range(int(max(window[0], cells[0])), int(min(window[2], cells[2])) + 1):
                    for outline in self.outlines[codes[row % CHUNK * CHUNK + column % CHUNK]]:
                        yield column, row, outline

    def at(self, column: i64, row: i64) -> Shape | None:
        """The first of a cell's shapes."""
        if not (self.extent[0] <= column <= self.extent[2] and self.extent[1] <= row <= self.extent[3]):
            return None
        chunk = self.chunk_at(column >> SHIFT, row >> SHIFT)
        return None if not len(chunk.codes) else self.in_cell(chunk, column, row)

    def in_cell(self, chunk: Chunk, column: i64, row: i64) -> Shape | None:
        place = (row & (SIDE - 1)) * SIDE + (column & (SIDE - 1))
        code = i64(chunk.codes[place])
        first = chunk.shapes[place] if chunk.shapes else None
        if first is not None or code == 0:
            return first
        if self.cells_kept >= MOST_CELLS:
            self.forget_shapes()
        if not chunk.shapes:
            chunk.shapes = [None] * (SIDE * SIDE)
        for number in range(len(self.outlines[code]) - 1, -1, -1):
            for shape in self.shapes_of(column, row, code, number):
                shape.as_member().next, first = first, shape
        chunk.shapes[place] = first
        self.cells_kept += 1
        return first

    def forget_shapes(self) -> None:
        for chunk in self.chunks:
            chunk.shapes = []
        self.cells_kept = 0

    def shapes_of(self, column: i64, row: i64, code: i64, number: i64) -> list[Shape]:
        outline, shapes = self.outlines[code][number], list[Shape]()
        if outline.kind not in ("polygon", "chain"):
            return [self.shape_of(column, row, code, number)]
        x, y = self.x + float(column) * self.width, self.y + float(row) * self.height
        for corners, radius in pieces_of((Chain if outline.kind == "chain" else Polygon)(outline.points)):
            shape = self.shape_of(column, row, code, number)
            shape.as_member().tag = tag_of(int(shape.tag), len(shapes))
            shape.take_hull(Hull(corners, radius, -x, -y))
            shapes.append(shape)
        return shapes

    def shape_of(self, column: i64, row: i64, code: i64, number: i64) -> Shape:
        outline: Any = self.outlines[code][number]  # compiled code would refuse 1 for True
        model = self.model
        half_width, half_height = float(outline.width) / 2.0, float(outline.height) / 2.0
        shape = Shape(model.body)
        shape.offset_x = self.x + float(column) * self.width + float(outline.left) + half_width
        shape.offset_y = self.y + float(row) * self.height + float(outline.top) + half_height
        shape.layer, shape.mask, shape.bounce, shape.friction = model.layer, model.mask, model.bounce, model.friction
        shape.sensor, shape.one_way = bool(outline.sensor), bool(outline.one_way)
        shape.as_member().tag = tag_of(int(column), int(row), int(code), int(number))
        shape.as_member().cell = Cell(column, row, self.cells.palette[code])
        if outline.kind == "circle" and not shape.one_way:
            shape.radius = half_width
        else:
            shape.half_width, shape.half_height = half_width, half_height
        if outline.kind == "ramp" and outline.slope[0] != outline.slope[1] and half_width * half_height > 0.0:
            left, right = float(outline.slope[0]), float(outline.slope[1])
            rise = (right - left) * half_height
            length = sqrt(rise * rise + half_width * half_width)
            normal_y = (half_width if outline.ceiling else -half_width) / length
            shape.as_member().slope = Slope(
                -rise / length, normal_y, (left + right - 1.0) * half_height * half_width / length
            )
        return shape


def cell_number(cells: float) -> i64:
    cells = min(max(cells, -FARTHEST_CELL), FARTHEST_CELL)
    number: i64 = int(cells)
    return number - i64(float(number) > cells)  # `floor` would be a call


def chunk_key(across: i64, down: i64) -> i64:
    return across * 4_294_967_291 + down  # by a prime, so that both reach the low bits, which a table goes by


def window_of_chunk(across: i64, down: i64) -> Window:
    return across * SIDE, down * SIDE, across * SIDE + SIDE - 1, down * SIDE + SIDE - 1
