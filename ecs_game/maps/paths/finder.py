"""Answers questions about paths, and keeps the grids and the searches for as long as the tiles stay the same."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn

from ...geometry.vector import Point, Vector, coordinates_of
from .layers import MOST_CELLS, CostMap, PlacedLayer, block_of, cost_maps_of, grid_of, is_in_wall
from .search import Search
from .steering import Steering

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import ArrayLike, NDArray

FARTHEST = 1e12  # pixels from 0; beyond it a float cannot tell cells apart well
MOST_GOALS = 16  # whose searches a finder keeps, on a small map
TOUCH = 0.01  # pixels; a body that enters a cell by less than this only touches it


class PathFinder:
    """For one size of block on one set of tiles."""

    def __init__(self, cost_maps: Sequence[CostMap], across: int, down: int) -> None:
        self.cost_maps, self.across, self.down = cost_maps, across, down
        self.grid = grid_of(cost_maps, across, down)
        self.searches: dict[tuple[int, bool], Search] = {}  # the least recently used is first
        self.most_searches = max(2, min(MOST_GOALS, MOST_CELLS // (self.grid.columns * self.grid.rows)))

    def steering_to(self, x: float, y: float) -> Steering:
        node = -1 if is_in_wall(self.cost_maps, x, y) else self.node_near(x, y)
        return Steering(self.grid, self.across, self.down, x, y, node)

    def flow_to(self, goal: int) -> Search:
        is_new = (goal, True) not in self.searches
        search = self.take_search((goal, True))
        if is_new and goal >= 0:
            search.start(goal, -1)
        return search

    def take_search(self, key: tuple[int, bool]) -> Search:
        """The one kept under a goal and whether it is a flow, or else one to start anew."""
        if key not in self.searches and len(self.searches) < self.most_searches:
            search = Search(self.grid)
        else:
            search = self.searches.pop(key if key in self.searches else next(iter(self.searches)))
        self.searches[key] = search
        return search

    def path(self, start: Vector, goal: Vector, size: tuple[float, float]) -> list[Vector] | None:
        grid, steering = self.grid, self.steering_to(*goal)
        if steering.passes_outside(*self.in_cells(*start)):
            return [goal]
        first = self.node_near(*start)
        if first < 0 or steering.goal < 0 or not grid.are_connected(first, steering.goal):
            return None
        search = self.take_search((-1, False))
        search.start(steering.goal, first)
        origin = grid.left + self.across * grid.width / 2, grid.top + self.down * grid.height / 2
        places: list[Vector] = search.places_from(first, *origin)
        if len(places) == 1:
            return [goal]
        # The first and the last node are only needed where the body would otherwise brush a corner.
        is_start_clear = self.is_clear(start, places[1], size)
        if self.is_clear(places[-2], goal, size):
            places.pop()
        if is_start_clear:
            places.pop(0)
        places.append(goal)
        return places

    def is_clear(self, start: Vector, end: Vector, size: tuple[float, float]) -> bool:
        """Whether there is no wall in the box round a short move."""
        half_width, half_height = max(size[0] / 2 - TOUCH, 0), max(size[1] / 2 - TOUCH, 0)
        left, top = self.in_cells(min(start.x, end.x) - half_width, min(start.y, end.y) - half_height)
        right, bottom = self.in_cells(max(start.x, end.x) + half_width, max(start.y, end.y) + half_height)
        return self.grid.has_no_wall(left, top, right, bottom)

    def node_near(self, x: float, y: float) -> int:
        return self.grid.nearest_node(*self.in_cells(x, y), self.across, self.down)

    def in_cells(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.grid.left) / self.grid.width, (y - self.grid.top) / self.grid.height


class PathFinders:
    """Those of one world, for one mask and one name of the cost."""

    def __init__(self, cost_name: str) -> None:
        self.cost_name = cost_name
        self.layers: list[PlacedLayer] = []
        self.cost_maps: list[CostMap] = []
        self.by_block: dict[tuple[int, int], PathFinder] = {}

    def for_body(self, layers: list[PlacedLayer], size: tuple[float, float]) -> PathFinder | None:
        """None if no tile is in the way."""
        if not _are_same(layers, self.layers):
            cost_maps = cost_maps_of(layers, self.cost_name)
            if not _are_same([each.layer for each in cost_maps], [each.layer for each in self.cost_maps]):
                self.by_block = {}
            self.layers, self.cost_maps = layers, cost_maps
        if not self.cost_maps:
            return None
        block = block_of(self.cost_maps, *size)
        if block not in self.by_block:
            self.by_block[block] = PathFinder(self.cost_maps, *block)
        return self.by_block[block]


class FlowField:
    """The way to one goal from everywhere, as `flow_field` returns it. Use it within the tick, and do not store it.

    A direction has a length of 1. It is (0, 0) at the goal, and where there is no way to the goal.
    """

    def __init__(self, _finder: PathFinder | None, _goal: Vector) -> None:
        self._finder, self._goal = _finder, _goal
        self._steering = None if _finder is None else _finder.steering_to(*_goal)

    def direction_at(self, point: Point) -> Vector:
        """The direction in which a body at a point should move."""
        start = finite_point(point, "point")
        if self._finder is None or self._steering is None:
            return (self._goal - start).normalized()
        return Vector(*self._steering.direction(self._finder.flow_to(self._steering.goal), *start))

    def directions(self, x: "ArrayLike", y: "ArrayLike") -> "tuple[NDArray[float64], NDArray[float64]]":
        """The directions at many points, as two NumPy arrays. Give it `position.x, position.y` of `World.arrays`."""
        import numpy

        xs, ys = numpy.ascontiguousarray(x, "float64"), numpy.ascontiguousarray(y, "float64")
        if xs.ndim != 1 or xs.shape != ys.shape:
            raise ValueError(f"x has the shape {xs.shape}, and y {ys.shape}. Give two columns of the same length.")
        if not (is_near := (abs(xs) <= FARTHEST) & (abs(ys) <= FARTHEST)).all():
            row = int(is_near.argmin())
            finite_point((float(xs[row]), float(ys[row])), f"point in row {row}")
        if self._finder is None or self._steering is None:
            xs, ys = self._goal.x - xs, self._goal.y - ys
            length = numpy.sqrt(xs * xs + ys * ys)
            length[length == 0] = 1
            return xs / length, ys / length
        across: Any
        down: Any
        across, down = self._steering.directions(self._finder.flow_to(self._steering.goal), xs, ys)
        return numpy.frombuffer(bytearray(across)), numpy.frombuffer(bytearray(down))

    def __reduce_ex__(self, protocol: object) -> NoReturn:
        raise TypeError("A FlowField cannot be stored. Call flow_field() in each tick: it reuses its earlier work.")


def _are_same(layers: list[PlacedLayer], others: list[PlacedLayer]) -> bool:
    """The cells are compared by identity, since comparing their contents would read them all."""
    return len(layers) == len(others) and all(
        one.cells is other.cells and one[:-1] == other[:-1] for one, other in zip(layers, others, strict=True)
    )


def finite_point(point: Point, role: str) -> Vector:
    x, y = coordinates_of(point)
    if not (abs(x) <= FARTHEST and abs(y) <= FARTHEST):
        raise ValueError(f"The {role} is ({x:g}, {y:g}). It must be finite and within {FARTHEST:g} of 0.")
    return Vector(float(x), float(y))
