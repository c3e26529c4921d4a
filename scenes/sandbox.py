"""The `sandbox` demo: bodies under gravity, a hand to throw them, and a ray."""

from dataclasses import dataclass
from typing import Any

from ecs_game import Canvas, Input, Scene, Stage, World
from ecs_game.components import Acceleration, Collider, Label, Position, Renderable, Velocity
from ecs_game.geometry import Vector
from ecs_game.systems import Hit, add_standard_systems, entities_at, ray_cast

from .theme import FIELD, MIST, PAPER, RAINBOW, SLATE, add_frame, add_grid, add_walls, hold, window_for

GRAVITY = 900
MOST_TOYS = 300
PULL = 18  # the share of its distance from the pointer that a held body closes in a second
FASTEST_THROW = 2500
RAY_LENGTH = 1000
CONTROLS = "Left click  box      Right click  circle      Drag  throw      Arrows  turn the ray      C  clear"


class Toy:
    """Marks a body that can be picked up."""


@dataclass
class Hand:
    holding: int | None = None
    ray_degrees: float = 90


def spawn_toy(world: World, x: float, y: float, is_box: bool, size: float) -> int:
    mass = size * size / 900
    if is_box:
        collider = Collider.box(size, size, friction=0.5, mass=mass)
    else:
        collider = Collider.circle(size / 2, bounce=0.55, friction=0.05, mass=mass)
    look = Renderable(world.random.choice(RAINBOW), rounding=3)
    return world.spawn(Toy(), Position(x, y), Velocity(), Acceleration(0, GRAVITY), collider, look)


def grab(world: World, dt: float) -> None:
    """A click takes the toy under the pointer, or makes a new one."""
    controls, hand = world.resource(Input), world.resource(Hand)
    if controls.just_pressed("box") or controls.just_pressed("circle"):
        under = [entity for entity in entities_at(world, controls.pointer) if world.has(entity, Toy)]
        x = min(max(controls.pointer.x, FIELD.left + 25), FIELD.right - 25)
        y = min(max(controls.pointer.y, FIELD.top + 25), FIELD.bottom - 25)
        hand.holding = under[0] if under else spawn_toy(world, x, y, controls.held("box"), world.random.randint(22, 46))
    elif not (controls.held("box") or controls.held("circle")):
        hand.holding = None


def pull(world: World, dt: float) -> None:
    """The held toy moves by its velocity, so that walls still stop it and letting go throws it."""
    holding, (x, y) = world.resource(Hand).holding, world.resource(Input).pointer
    if holding is not None and world.alive(holding):
        position, velocity = world.get(holding, Position), world.get(holding, Velocity)
        velocity.x = min(max((x - position.x) * PULL, -FASTEST_THROW), FASTEST_THROW)
        velocity.y = min(max((y - position.y) * PULL, -FASTEST_THROW), FASTEST_THROW)


def tidy(world: World, dt: float) -> None:
    toys = [entity for entity, _ in world.query(Toy)]
    for entity in toys if world.resource(Input).just_pressed("clear") else toys[:-MOST_TOYS]:
        world.despawn(entity)


def turn_ray(world: World, dt: float) -> None:
    world.resource(Hand).ray_degrees -= world.resource(Input).axis("horizontal") * 120 * dt


def cast_ray(world: World) -> Hit | None:
    start = world.resource(Input).pointer
    return ray_cast(world, start, start + Vector.from_angle(world.resource(Hand).ray_degrees, RAY_LENGTH))


def draw_ray(world: World, dt: float) -> None:
    canvas, pointer, hit = world.resource(Canvas), world.resource(Input).pointer, cast_ray(world)
    caption = f"{len(list(world.query(Toy)))} bodies"
    if hit is not None and FIELD.top < pointer.y < FIELD.bottom:
        (x, y), normal = hit.point, hit.normal
        canvas.line(pointer, hit.point, MIST)
        canvas.line(hit.point, (x + 18 * normal.x, y + 18 * normal.y), PAPER, 2)
        canvas.draw(Renderable(PAPER, radius=5), (x, y))
        canvas.draw(Renderable(MIST, radius=6, outline=2), pointer)
        caption = f"ray {hit.distance:.0f} px      {caption}"
    canvas.draw(Label(caption, MIST, size=16, align="right"), (780, 27))


class Sandbox(Scene):
    """Drop and throw boxes and circles under gravity."""

    window = window_for("Sandbox")

    def setup(self, world: World) -> None:
        add_standard_systems(world)
        add_frame(world, "Sandbox", CONTROLS)
        add_grid(world)
        add_walls(world)
        controls = world.resource(Input)
        for action, key in {"box": "mouse_left", "circle": "mouse_right", "clear": "c"}.items():
            controls.bind(action, key)
        controls.move_pointer((400, 150))
        world.add_resource(Hand())
        for system in (grab, pull, tidy, turn_ray):
            world.add_system(system)
        world.add_system(draw_ray, Stage.DRAW)

        world.spawn(Position(170, 300), Collider.box(200, 14), Renderable(SLATE, rounding=4))
        world.spawn(Position(410, 400), Collider.circle(44), Renderable(SLATE))
        for row in range(4):
            for column in range(4 - row):
                spawn_toy(world, 570 + 44 * column + 22 * row, FIELD.bottom - 20 - 40 * row, True, 40)
        for column in range(3):
            spawn_toy(world, 120 + 50 * column, 200 - 30 * column, False, 32)

    def status(self, world: World) -> dict[str, Any]:
        hit = cast_ray(world)
        return {"bodies": len(list(world.query(Toy))), "ray_distance": hit and round(hit.distance, 3)}

    def autoplay(self, world: World) -> None:
        """Make a toy, swing it and let go, twice a second: left and right in turn, from all along the top."""
        throw, time = divmod(world.tick, 30)
        swing = min(time, 12) * (2 + throw % 5) * (1 if throw % 2 else -1)
        world.resource(Input).move_pointer((120 + throw * 211 % 560 + swing, 170 - min(time, 12) * 4))
        is_box = throw % 4 < 2
        hold(world, box=time < 12 and is_box, circle=time < 12 and not is_box, clear=throw % 120 == 119)
