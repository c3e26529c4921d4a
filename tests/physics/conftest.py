import pytest

from ecs_game import Tile, World
from ecs_game.components import Acceleration, Character, Collider, Position, TileLayer, Velocity
from ecs_game.maps.tile import TileShape
from ecs_game.systems import CollisionEnded, CollisionStarted, add_standard_systems

LEGEND = {
    ".": None,
    "#": Tile(solid=True),
    "%": Tile(color="green", solid=True),
    "!": Tile(solid=True, properties={"damage": 1}),
    "o": Tile(sensor=True),
    "-": Tile(one_way=True),
    "/": Tile(slope=(0, 1)),
    "`": Tile(slope=(1, 0)),
    "a": Tile(slope=(0, 0.5)),
    "b": Tile(slope=(0.5, 1)),
    "c": Tile(slope=(1, 0.5)),
    "d": Tile(slope=(0.5, 0)),
    "~": Tile(slope=(0, 1), one_way=True),
    "7": Tile(shapes=(TileShape("ramp", 0, 0, 16, 16, slope=(0, 1), ceiling=True),)),
    "F": Tile(shapes=(TileShape("ramp", 0, 0, 16, 16, slope=(1, 0), ceiling=True),)),
    "O": Tile(shapes=(TileShape("circle", 0, 0, 16, 16),)),
    "|": Tile(shapes=(TileShape("box", 7, -16, 2, 32),)),
}


class Arena(World):
    """A world with the standard systems, and short ways to fill it. Boxes go by their top left corner."""

    def __init__(self, seed=0):
        super().__init__(seed)
        add_standard_systems(self)

    def box(self, left, top, width, height, velocity=None, gravity=0, **options):
        collider = Collider.box(width, height, **options)
        return self.body(left + width / 2, top + height / 2, collider, velocity, gravity)

    def ball(self, x, y, radius, velocity=None, gravity=0, bounce=1, **options):
        return self.body(x, y, Collider.circle(radius, bounce=bounce, **options), velocity, gravity)

    def body(self, x, y, collider, velocity=None, gravity=0):
        motion = [] if velocity is None else [Velocity(*velocity), Acceleration(0, gravity)]
        return self.spawn(Position(x, y), collider, *motion)

    def tiles(self, *rows, at=(0, 0), **options):
        """A layer of 16 px tiles, drawn with the characters of LEGEND."""
        return self.spawn(Position(*at), TileLayer(16, [[LEGEND[mark] for mark in row] for row in rows], **options))

    def walker(self, x, feet, round=False, width=12, **settings):
        """A character 14 px tall, standing at `feet`. Returns the entity and its Character."""
        entity = self.body(x, feet - 7, Collider.circle(7) if round else Collider.box(width, 14), (0, 0), 900)
        self.add(entity, character := Character(**settings))
        return entity, character

    def room(self, size, wall=2):
        """Walls round the square from (0, 0) to (size, size)."""
        for edge in (-wall, size):
            self.box(edge, -wall, wall, size + 2 * wall)
            self.box(-wall, edge, size + 2 * wall, wall)

    def beyond_room(self, entity, size):
        (x, y), collider = self.at(entity), self.get(entity, Collider)
        reach = max(abs(x - size / 2) + collider.width / 2, abs(y - size / 2) + collider.height / 2)
        return reach + collider.radius - size / 2

    def at(self, entity):
        return tuple(self.get(entity, Position))

    def velocity(self, entity):
        return tuple(self.get(entity, Velocity))

    def play(self, ticks=1):
        """Step, and return the started and the ended events of all the ticks."""
        started, ended = [], []
        for _ in range(ticks):
            self.step()
            started += self.events(CollisionStarted)
            ended += self.events(CollisionEnded)
        return started, ended


@pytest.fixture(scope="session")
def new_arena():
    return Arena


@pytest.fixture
def arena():
    arena = Arena()
    yield arena
    arena.close()
