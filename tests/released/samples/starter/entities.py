"""What each kind of entity is made of. Scenes, systems and tests all spawn through here."""

from ecs_game import World
from ecs_game.components import Collider, PlayerControlled, Position, Renderable, Velocity
from ecs_game.geometry import Box

from components.actors import Coin, Mine, Player

NIGHT, FLOOR, LINE, MIST = "#10142a", "#1a2040", "#252d57", "#97a1cc"
BLUE, GOLD, RED = "#4dd2ff", "#ffd84d", "#ff4d6a"

FIELD = Box(20, 60, 760, 500)
MARGIN = 40  # pixels between a wall and anything that appears


def spawn_field(world: World) -> None:
    """The floor, its grid, and four unseen walls."""
    x, y = FIELD.left + FIELD.width / 2, FIELD.top + FIELD.height / 2
    world.spawn(Position(x, y), Renderable(FLOOR, size=(FIELD.width, FIELD.height), rounding=10, z=-2))
    for across in range(-7, 8):
        world.spawn(Position(x + 50 * across, y), Renderable(LINE, size=(1, FIELD.height), z=-1))
    for down in range(-4, 5):
        world.spawn(Position(x, y + 50 * down), Renderable(LINE, size=(FIELD.width, 1), z=-1))
    for side in (FIELD.left - 50, FIELD.right + 50):
        world.spawn(Position(side, y), Collider.box(100, FIELD.height + 200))
    for end in (FIELD.top - 50, FIELD.bottom + 50):
        world.spawn(Position(x, end), Collider.box(FIELD.width + 200, 100))


def spawn_player(world: World, x: float, y: float) -> int:
    look = Renderable(BLUE, rounding=8, z=1)
    return world.spawn(Player(), Position(x, y), Velocity(0, 0), PlayerControlled(280), Collider.box(28, 28), look)


def spawn_coin(world: World, x: float, y: float) -> int:
    return world.spawn(Coin(), Position(x, y), Collider.circle(11, sensor=True), Renderable(GOLD))


def spawn_mine(world: World, x: float, y: float) -> int:
    """A harmless ring, until `arm_mines` gives it a body."""
    return world.spawn(Mine(), Position(x, y), Renderable(RED, radius=12, outline=2))


def random_spot(world: World) -> tuple[float, float]:
    """From `world.random`, so that the same seed gives the same game."""
    x = world.random.uniform(FIELD.left + MARGIN, FIELD.right - MARGIN)
    y = world.random.uniform(FIELD.top + MARGIN, FIELD.bottom - MARGIN)
    return x, y
