"""The `sandbox` demo: bodies that tumble, a bridge and a cart on joints, a hand to throw them, and a ray."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ecs_game import Canvas, Input, Scene, Stage, World
from ecs_game.components import (
    Acceleration,
    AngularVelocity,
    Collider,
    Damping,
    DragJoint,
    HingeJoint,
    Label,
    Parent,
    Position,
    Renderable,
    Rotation,
    Velocity,
    WheelJoint,
)
from ecs_game.geometry import Point, Vector
from ecs_game.systems import Hit, add_standard_systems, entities_at, ray_cast

from .theme import FIELD, MIST, NIGHT, PAPER, RAINBOW, SLATE, add_frame, add_grid, add_walls, hold, window_for

__all__ = ["Sandbox", "Toy"]

GRAVITY = 900
MOST_TOYS = 300
RAY_LENGTH = 1000
WHEEL_SPEED = 800  # degrees a second
ACTIONS = {
    "box": ("mouse_left",),
    "circle": ("mouse_right",),
    "polygon": ("mouse_middle", "space"),
    "reverse": ("q",),
    "forward": ("e",),
    "clear": ("c",),
}
KINDS = ("box", "circle", "polygon")
CONTROLS = "Clicks  box, circle      Space  polygon      Drag  throw      Q E  drive      Arrows  ray      C  clear"
POLYGONS: tuple[list[Point], ...] = (  # each about 2 across
    [Vector.from_angle(120 * corner, 1.3) for corner in range(3)],
    [Vector.from_angle(72 * corner, 1.1) for corner in range(5)],
    [Vector.from_angle(36 * corner, 0.7 if corner % 2 else 1.4) for corner in range(10)],
    [(-0.8, -1.2), (0.1, -1.2), (0.1, -0.1), (1.2, -0.1), (1.2, 0.8), (-0.8, 0.8)],
)


class Toy:
    """Marks a loose body, which is counted and cleared."""


@dataclass
class Hand:
    """A resource: the body that the pointer holds, and the angle of its ray."""

    holding: int | None = None
    ray_degrees: float = 90


def spawn_body(world: World, x: float, y: float, collider: Collider, color: str) -> int:
    motion = Velocity(), Acceleration(0, GRAVITY), AngularVelocity(), Damping(angular=0.5)
    body = world.spawn(Position(x, y), *motion, collider, Renderable(color, rounding=3))
    if radius := collider.radius:  # a spot, to show that it rolls
        world.spawn(Position(x + radius / 2, y), Parent(body, (radius / 2, 0)), Renderable(NIGHT, radius=radius / 5))
    return body


def spawn_toy(world: World, x: float, y: float, kind: str, size: float) -> int:
    mass = size * size / 900
    if kind == "box":
        collider = Collider.box(size, size, friction=0.5, mass=mass)
    elif kind == "circle":
        collider = Collider.circle(size / 2, bounce=0.55, friction=0.3, mass=mass)
    else:
        corners = [Vector(*corner) * (size / 2) for corner in world.random.choice(POLYGONS)]
        collider = Collider.polygon(corners, friction=0.5, mass=mass)
    toy = spawn_body(world, x, y, collider, world.random.choice(RAINBOW))
    world.add(toy, Toy())
    return toy


def build_bridge(world: World, left: float, right: float, y: float, planks: int) -> None:
    """Planks that are hinged to each other, and at both ends to the world. It is built with a sag."""
    shares = [number / planks for number in range(planks + 1)]
    pins = [Vector(left + (right - left) * share, y + 90 * share * (1 - share)) for share in shares]
    former = None
    for start, end in pairwise(pins):
        collider = Collider.box((end - start).length - 2, 10, friction=0.6, mass=0.8)
        plank = spawn_body(world, *(start + end) / 2, collider, MIST)
        world.add(plank, Rotation((end - start).angle))
        world.spawn(HingeJoint(plank, former, at=start))
        former = plank
    world.spawn(HingeJoint(plank, at=pins[-1]))
    for x in (left - 22, right + 22):
        world.spawn(Position(x, y + 3), Collider.box(40, 16), Renderable(SLATE, rounding=4))


def build_cart(world: World, x: float, y: float) -> None:
    """A tray on two sprung wheels."""
    sides = [Collider.box(8, 26, offset=(side, -8)) for side in (-46, 46)]
    tray = spawn_body(world, x, y, Collider.compound([Collider.box(100, 10), *sides], friction=0.6, mass=4), PAPER)
    for side in (-34, 34):
        wheel = spawn_body(world, x + side, y + 22, Collider.circle(15, friction=1.2, mass=1.5), SLATE)
        world.spawn(WheelJoint(wheel, tray, frequency=7, limits=(-6, 6), motor_torque=40_000))


def drive(world: World, dt: float) -> None:
    speed = WHEEL_SPEED * world.resource(Input).axis("drive")
    for _, joint in world.query(WheelJoint):
        if joint.motor_speed != speed:  # an edit wakes the cart
            joint.motor_speed = speed


def within_field(point: Vector, margin: float) -> Vector:
    x = min(max(point.x, FIELD.left + margin), FIELD.right - margin)
    return Vector(x, min(max(point.y, FIELD.top + margin), FIELD.bottom - margin))


def grab(world: World, dt: float) -> None:
    """A click takes the body under the pointer, or makes a toy. A joint pulls it, so walls still stop it."""
    controls, hand = world.resource(Input), world.resource(Hand)
    pressed = next((kind for kind in KINDS if controls.just_pressed(kind)), None)
    for entity, joint in world.query(DragJoint):
        joint.target = within_field(controls.pointer, 0)
        if pressed or not any(map(controls.held, KINDS)):
            world.despawn(entity)
            hand.holding = None
    if pressed:
        if under := [entity for entity in entities_at(world, controls.pointer) if world.has(entity, Velocity)]:
            hand.holding, at = under[0], controls.pointer
        else:
            at = within_field(controls.pointer, 35)
            hand.holding = spawn_toy(world, *at, pressed, world.random.randint(22, 46))
        world.spawn(DragJoint(hand.holding, at=at))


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
    """Throw boxes, circles and polygons at a bridge and a cart."""

    window = window_for("Sandbox")

    def setup(self, world: World) -> None:
        world.add_resource(Input(ACTIONS, {"drive": ("reverse", "forward")}))
        add_standard_systems(world)
        add_frame(world, "Sandbox", CONTROLS)
        add_grid(world)
        add_walls(world)
        world.resource(Input).move_pointer((400, 150))
        world.add_resource(Hand())
        for system in (grab, drive, tidy, turn_ray):
            world.add_system(system)
        world.add_system(draw_ray, Stage.DRAW)

        build_bridge(world, 42, 292, 290, planks=10)
        build_cart(world, 230, FIELD.bottom - 37)
        world.spawn(Position(0, FIELD.bottom), Collider.polygon([(0, -70), (150, 0), (0, 0)]), Renderable(SLATE))
        world.spawn(Position(410, 400), Collider.circle(44), Renderable(SLATE))
        for row in range(4):
            for column in range(4 - row):
                spawn_toy(world, 570 + 44 * column + 22 * row, FIELD.bottom - 20 - 40 * row, "box", 40)
        for column in range(3):
            spawn_toy(world, 100 + 60 * column, 200 - 30 * column, KINDS[1 + column % 2], 32)

    def status(self, world: World) -> dict[str, Any]:
        hit = cast_ray(world)
        return {"bodies": len(list(world.query(Toy))), "ray_distance": hit and round(hit.distance, 3)}

    def autoplay(self, world: World) -> None:
        """Make a toy, swing it and let go, twice a second: left and right in turn, from all along the top."""
        throw, time = divmod(world.tick, 30)
        swing = min(time, 12) * (2 + throw % 5) * (1 if throw % 2 else -1)
        world.resource(Input).move_pointer((120 + throw * 211 % 560 + swing, 170 - min(time, 12) * 4))
        hold(world, **{kind: time < 12 and kind == KINDS[throw // 2 % 3] for kind in KINDS})
        hold(world, forward=throw % 12 < 3, reverse=6 <= throw % 12 < 9, clear=throw % 120 == 119)
