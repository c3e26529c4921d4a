"""Path finding, against the `pathfinding` package and tcod. Every side keeps its grid from one search to the next."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, product
from typing import Any

from ecs_game import Tile, World
from ecs_game.components import Position, TileLayer, Velocity
from ecs_game.systems import find_path, flow_field

from ..workload import OURS, Goal, Trial, Workload, against_itself, require

PATHFINDING, TCOD = "pathfinding", "tcod"
SIDE, TILE, CROWD = 256, 32, 3000
START, END = (1, 1), (SIDE - 3, SIDE - 3)

Cell = tuple[int, int]


def maze() -> list[list[int]]:
    """Rows in which 1 is open. There is one way between any two cells, and no room for a diagonal step."""
    rows, chance, trail = [[0] * SIDE for _ in range(SIDE)], random.Random(1), [START]
    rows[1][1] = 1
    while trail:
        x, y = trail[-1]
        near = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        if closed := [(i, j) for i, j in near if 0 < i < SIDE - 1 and 0 < j < SIDE - 1 and not rows[j][i]]:
            i, j = chance.choice(closed)
            rows[j][i] = rows[(y + j) // 2][(x + i) // 2] = 1
            trail.append((i, j))
        else:
            trail.pop()
    return rows


def world_of(rows: list[list[int]]) -> World:
    world, wall = World(), Tile(solid=True)
    world.spawn(Position(), TileLayer(TILE, [[None if is_open else wall for is_open in row] for row in rows]))
    return world


def middle(cell: Cell) -> tuple[float, float]:
    return (cell[0] + 0.5) * TILE, (cell[1] + 0.5) * TILE


def searching(search: Callable[[], Sequence[Any] | None]) -> Trial:
    def check() -> dict[str, float]:
        steps = len(search() or ())
        require(steps > 2 * SIDE, "no way through the maze was found")
        return {"steps": steps}

    search()
    return Trial(search, check)


def ours() -> Trial:
    return searching(partial(find_path, world_of(maze()), middle(START), middle(END), size=24))


def on_pathfinding() -> Trial:
    from pathfinding.core.grid import Grid
    from pathfinding.finder.a_star import AStarFinder

    grid, finder = Grid(matrix=maze()), AStarFinder()  # with no diagonal steps, which is its quickest
    return searching(lambda: finder.find_path(grid.node(*START), grid.node(*END), grid)[0][1:])


def on_tcod() -> Trial:
    import numpy
    from tcod.path import AStar

    finder = AStar(numpy.array(maze(), "int8").T, diagonal=0)  # its diagonal steps would cut corners
    return searching(partial(finder.get_path, *START, *END))


def unreachable() -> Trial:
    rows = maze()
    rows[END[1] - 1][END[0]] = rows[END[1]][END[0] - 1] = 0
    search = partial(find_path, world_of(rows), middle(START), middle(END), size=24)

    def check() -> dict[str, float]:
        require(search() is None, "a way through a wall was found")
        return {"steps": 0}

    search()
    return Trial(search, check)


def steering(by_field: bool) -> Trial:
    """A hall with pillars. The goal moves 3 pixels in each tick."""
    import numpy

    side, chance, ticks = 96, random.Random(1), count()
    rows = [[int(x % 8 > 1 or y % 8 > 1) for x in range(side)] for y in range(side)]
    world = world_of(rows)
    for cell in chance.sample([(x, y) for x, y in product(range(side), repeat=2) if rows[y][x]], CROWD):
        world.spawn(Position(*middle(cell)), Velocity())

    def steer() -> None:
        goal = 500.0 + 3 * next(ticks) % 2000, 1400.0
        with world.arrays(Position, Velocity) as (_, position, velocity):
            if by_field:
                x, y = flow_field(world, goal, size=14).directions(position.x, position.y)
            else:
                x, y = goal[0] - position.x, goal[1] - position.y
                length = numpy.sqrt(x * x + y * y)
                x, y = x / length, y / length
            velocity.x, velocity.y = 60 * x, 60 * y

    def check() -> dict[str, float]:
        steered = sum(abs(v.x * v.x + v.y * v.y - 3600) < 1e-6 for _, v in world.query(Velocity))
        require(steered == CROWD, f"{steered} of {CROWD} were steered")
        return {"steered": steered}

    steer()
    return Trial(steer, check)


TITLE = f"a path through a {SIDE} x {SIDE} maze"
WORKLOADS = [
    Workload("path-maze", TITLE, {OURS: ours, PATHFINDING: on_pathfinding}, (PATHFINDING,), Goal("speedup", 10)),
    Workload("path-maze-tcod", f"{TITLE}, against C", {OURS: ours, TCOD: on_tcod}, (TCOD,), Goal("speedup", 0.5, 1)),
    against_itself("path-none", "a goal in that maze that cannot be reached", unreachable, ("a path", ours), 0.1),
    against_itself(
        "path-flow",
        "steering 3,000 round walls to a moving goal",
        partial(steering, True),
        ("straight at it", partial(steering, False)),
        10,
    ),
]
