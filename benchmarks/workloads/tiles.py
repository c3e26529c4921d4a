"""What tiles add to a tick of physics."""

from functools import partial

from ecs_game import Tile, World
from ecs_game.components import Acceleration, Character, Collider, Position, TileLayer, Velocity
from ecs_game.systems import add_standard_systems, ray_cast, touching

from ..checks import count_inside, mean_speed
from ..engines.ours import Ours
from ..layouts import DT, slow_gas
from ..workload import Trial, against_itself, require

TILE = 32  # pixels
ROCK = Tile(solid=True)
ROOM = 100  # cells across the inside
FAR = 100_000.0  # pixels between one layer and the next
FLOORS, RUNNERS_A_FLOOR = 40, 50
RUNNING_SPEED, RUNNING_TICKS = 200.0, 30


def room(layers: int) -> Trial:
    """The first layer is the room's walls, and the rest are far away. With none, the walls are four boxes."""
    layout = slow_gas(3000, ROOM * TILE)
    if layers:
        layout.statics.clear()
    engine = Ours(layout)
    wall: list[Tile | None] = [ROCK] * (ROOM + 2)
    rows = [wall, *([ROCK, *[None] * ROOM, ROCK] for _ in range(ROOM)), wall]
    for number in range(layers):
        engine.world.spawn(Position(number * FAR - TILE, -TILE), TileLayer(TILE, rows))
    for piece in layout.movers:
        engine.add(piece)
    engine.world.step(5)

    def check() -> dict[str, float]:
        engine.world.step(max(0, 120 - engine.world.tick))  # long enough for some to leave, if the walls let them
        states = list(engine.states())
        speed = mean_speed(states)
        require(4 < speed < 16, f"the mean speed is {speed:.1f} px/s")
        starts = (number * FAR for number in range(layers))
        solid = sum(ray_cast(engine.world, (x - 2 * TILE, TILE / 2), (x, TILE / 2)) is not None for x in starts)
        require(solid == layers, f"{solid} of {layers} layers stop a ray")
        return {"inside": count_inside(states, layout, margin=0), "px/s": round(speed, 1), "solid layers": solid}

    return Trial(engine.step, check)


def sensor_over(side: int) -> Trial:
    """One sensor that covers a whole square of solid cells."""
    world, width = World(), side * TILE
    add_standard_systems(world)
    world.spawn(Position(0, 0), TileLayer(TILE, [[ROCK] * side] * side))
    sensor = world.spawn(Position(width / 2, width / 2), Velocity(60, 0), Collider.box(width, width, sensor=True))

    def check() -> dict[str, float]:
        cells = len({touch.cell for touch in touching(world, sensor)})
        require(cells == side * side, f"the sensor touches {cells} of {side * side} cells")
        return {"cells touched": cells}

    return Trial(world.step, check)


def runners(characters: bool) -> Trial:
    """Boxes that run along long floors, clear of each other. The plain ones slide, as there is no friction."""
    world, columns, height = World(), 2 * RUNNERS_A_FLOOR + 10, 28
    add_standard_systems(world)
    storey: list[list[Tile | None]] = [[None] * columns, [None] * columns, [ROCK] * columns]
    world.spawn(Position(0, 0), TileLayer(TILE, storey * FLOORS))
    starts = {}
    for number in range(FLOORS * RUNNERS_A_FLOOR):
        floor, place = divmod(number, RUNNERS_A_FLOOR)
        x, y = (2 * place + 1) * TILE + number % TILE, (3 * floor + 2) * TILE - height / 2
        body = Collider.box(20, height)
        entity = world.spawn(Position(x, y), Velocity(RUNNING_SPEED, 0), Acceleration(0, 1800), body)
        if characters:
            world.add(entity, Character(speed=RUNNING_SPEED, move=1))
        starts[entity] = x, y
    world.step(5)

    def check() -> dict[str, float]:
        run = RUNNING_SPEED * DT * world.tick
        ran = sum(
            abs(at.x - starts[entity][0] - run) < 5 and abs(at.y - starts[entity][1]) < 1
            for entity, at, _ in world.query(Position, Velocity)
        )
        standing = sum(character.on_floor for _, character in world.query(Character))
        require(ran == len(starts), f"{ran} of {len(starts)} bodies ran along their floor")
        require(standing == ran or not characters, f"{standing} of {ran} characters are on a floor")
        return {"ran": ran, "on a floor": standing}

    return Trial(world.step, check)


WORKLOADS = [
    against_itself(
        "tile-room", "3,000 slow circles in a room of tiles", partial(room, 1), ("no tiles", partial(room, 0)), 2
    ),
    against_itself(
        "tile-layers", "the same with 50 distant layers", partial(room, 51), ("one layer", partial(room, 1)), 1.5
    ),
    against_itself(
        "tile-sensor",
        "a sensor over 10,000 cells, first tick",
        partial(sensor_over, 100),
        ("625 cells", partial(sensor_over, 25)),
        25,
        steps=1,
    ),
    against_itself(
        "characters",
        "2,000 running characters",
        partial(runners, characters=True),
        ("plain bodies", partial(runners, characters=False)),
        3,
        steps=RUNNING_TICKS,
    ),
]
