"""Puts the paddle, the ball and the bricks on the court."""

from ecs_game import World
from ecs_game.components import Collider, Position, Renderable, Velocity
from ecs_game.geometry import Box

from ..theme import FIELD, PAPER, RAINBOW, SLATE, add_walls
from .armour import studs
from .levels import EMPTY, SOLID
from .parts import Ball, Brick, Match, Paddle, Pit, Solid

PADDLE_WIDTH, PADDLE_HEIGHT, PADDLE_Y = 104, 14, 536
BALL_RADIUS = 7
WALL = Box(16, 100, 768, 280)  # where the bricks go
BRICK_HEIGHT = 26
SCENERY, PADDLES, BALLS, CAPSULES = 1, 2, 4, 8  # layers
MORTAR = 4  # drawn only: the colliders abut, so that no ball slips between them


def build_court(world: World) -> None:
    piercing = world.resource(Match).piercing
    add_walls(world, floor=False)
    world.spawn(Pit(), Position(400, FIELD.bottom + 70), Collider.box(1000, 100, sensor=True))
    world.spawn(
        Paddle(),
        Position(400, PADDLE_Y),
        Velocity(),
        Collider.box(PADDLE_WIDTH, PADDLE_HEIGHT, kinematic=True, layer=PADDLES, one_way=piercing),
        Renderable(PAPER, rounding=7),
    )


def lay_bricks(world: World) -> None:
    """Put up the present level's bricks, in place of any that stand."""
    match = world.resource(Match)
    for entity, _ in [*world.query(Brick), *world.query(Solid)]:
        world.despawn(entity)
    level = match.levels[match.level - 1]
    width, height = WALL.width / len(level[0]), min(BRICK_HEIGHT, WALL.height / len(level))
    size = (max(width - MORTAR, width * 0.8), max(height - MORTAR, height * 0.8))
    for row, cells in enumerate(level):
        for column, (number, hits) in enumerate(cells):
            position = Position(WALL.left + (column + 0.5) * width, WALL.top + (row + 0.5) * height)
            if number == SOLID:
                world.spawn(Solid(), position, Collider.box(width, height), Renderable(SLATE, size=size))
            elif number != EMPTY:
                brick = Brick(10 * (number - 1), RAINBOW[(number - 2) % len(RAINBOW)])
                collider = Collider.box(width, height, sensor=match.piercing)
                entity = world.spawn(brick, position, collider, Renderable(brick.color, size=size, rounding=5))
                if hits > 1 and not match.piercing:
                    brick.hits, brick.points = hits, brick.points * hits
                    world.add(entity, studs(hits, collider))


def new_ball(world: World) -> None:
    """Rest one ball on the paddle, in place of any in play."""
    for entity, _ in world.query(Ball):
        world.despawn(entity)
    for _, _, paddle in world.query(Paddle, Position):
        spawn_ball(world, Ball(), Position(paddle.x, paddle.y - PADDLE_HEIGHT / 2 - BALL_RADIUS - 1), Velocity())


def spawn_ball(world: World, ball: Ball, position: Position, velocity: Velocity) -> None:
    """Balls pass through each other."""
    collider = Collider.circle(BALL_RADIUS, bounce=1, layer=BALLS, mask=SCENERY | PADDLES)
    world.spawn(ball, position, velocity, collider, Renderable(PAPER, z=3))
